#include "designer.hpp"

#include <gmock/gmock.h>

#include <QLineEdit>
#include <QTest>
#include <QTextBrowser>
#include <QTextTable>

namespace kakera::ui {
namespace {

using testing::HasSubstr;

class ManualReader : public Designer {
protected:
  QTextBrowser& press_f1(QWidget& on) {
    QTest::keyClick(&on, Qt::Key_F1);
    auto& manual = widget<QTextBrowser>("manual");
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&manual));
    return manual;
  }

  /// The cells of the row that F1 marks, when that field has the keyboard. The row must be in view.
  std::string entry_for(const QString& field) {
    widget<QLineEdit>("search").setText(field);
    settle();
    QWidget& control = widget(field);
    control.setFocus();
    QTextBrowser& manual = press_f1(control);
    EXPECT_TRUE(manual.viewport()->rect().contains(manual.cursorRect()));
    const QString cells = manual.extraSelections().value(0).cursor.selectedText();
    if (const QString shots = qEnvironmentVariable("KAKERA_SCREENSHOTS"); !shots.isEmpty()) {
      manual.grab().save(shots + "/manual-" + field + ".png");
    }
    manual.close();
    return cells.toStdString();
  }
};

TEST_F(ManualReader, OpensTheEntryOfTheFieldThatHasTheKeyboard) {
  click_item("gallery", "Glass explode");
  go_to_frame(0);
  EXPECT_THAT(entry_for("ior"), HasSubstr("It applies when Glass is Refractive."));
  // Other kinds on the stage's page, and other effects, have fields of these names too.
  EXPECT_THAT(entry_for("duration"), HasSubstr("until its shards are gone"));
  click_item("outliner", "Stage");
  EXPECT_THAT(entry_for("floor"), HasSubstr("Without a floor"));
}

TEST_F(ManualReader, OpensTheEntryOfTheFieldUnderThePointer) {
  click_item("outliner", "Stage");
  const QWidget& row = widget("row look_at");
  QCursor::setPos(row.mapToGlobal(QPoint(5, 5)));
  settle();
  EXPECT_THAT(press_f1(window).extraSelections().value(0).cursor.selectedText().toStdString(), HasSubstr("look_at"));
  QCursor::setPos(window.mapToGlobal(QPoint()));
}

TEST_F(ManualReader, StartsAtTheFirstPageAndFollowsALinkToAHeading) {
  QCursor::setPos(window.mapToGlobal(QPoint()));
  QTextBrowser& manual = press_f1(window);
  EXPECT_TRUE(manual.toPlainText().startsWith("Kakera\n"));
  manual.setSource(QUrl("docs/light.md#quality"));
  EXPECT_EQ(manual.textCursor().block().text().toStdString(), "Quality");
  manual.setSource(QUrl("lost.md"));
  EXPECT_THAT(manual.toPlainText().toStdString(), HasSubstr("does not have the page lost.md"));
}

} // namespace
} // namespace kakera::ui
