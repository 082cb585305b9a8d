#include "ui/window/manual.hpp"

#include "platform/locations.hpp"
#include "ui/inspector/inspector.hpp"

#include <QApplication>
#include <QDirIterator>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBrowser>
#include <QTextTable>

namespace kakera::ui {
namespace {

constexpr int page_width = 980;
constexpr int page_margin = 24;

/// It holds README.md and docs, beside the gallery.
QDir manual_folder() { return {path_text(gallery_folder().parent_path())}; }

QString text_of(const QString& file_name) {
  QFile file(file_name);
  return file.open(QFile::ReadOnly | QFile::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

struct Entry {
  QString page;
  qsizetype table = 0; ///< It counts the tables above the entry's own.
};

/// Searches the tables that kakera-generate wrote.
std::optional<Entry> find_entry(const QString& kind, const QString& field) {
  const QRegularExpression row(R"(^\| [^|\n]* `)" + field + R"(` \|)", QRegularExpression::MultilineOption);
  QDirIterator pages(manual_folder().filePath("docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
  while (pages.hasNext()) {
    const QString text = text_of(pages.next());
    const qsizetype start = text.indexOf("<!-- parameters of " + kind + " -->");
    if (const qsizetype found = start < 0 ? -1 : text.indexOf(row, start); found >= 0) {
      return Entry{pages.filePath(), text.left(found).count("\n|---") - 1};
    }
  }
  return std::nullopt;
}

/// The name by which a link reaches a heading.
QString anchor_of(const QString& heading) {
  return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

class Manual : public QTextBrowser {
public:
  explicit Manual(QWidget& window) : QTextBrowser(&window) {
    setObjectName("manual");
    setWindowFlag(Qt::Window);
    setWindowTitle(tr("Kakera's manual"));
    setAttribute(Qt::WA_QuitOnClose, false);
    resize(page_width, 700);
    document()->setDocumentMargin(page_margin);
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &QWidget::close);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
      setExtraSelections({});
      style_page();
      scroll_to_heading(url.fragment());
    });
  }

  void open_page(const QString& page) {
    show();
    raise();
    activateWindow();
    setSource(QUrl::fromLocalFile(page));
  }

  void open_entry(const Entry& entry, const QString& field) {
    open_page(entry.page);
    const QTextTable* table = tables().value(entry.table);
    for (int row = 1; table != nullptr && row < table->rows(); ++row) {
      if (table->cellAt(row, 0).firstCursorPosition().block().text().endsWith(" " + field)) {
        mark_row(*table, row);
      }
    }
  }

  QVariant loadResource(int type, const QUrl& name) override {
    const QVariant bytes = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::ImageResource) {
      const QImage picture = QImage::fromData(bytes.toByteArray());
      const int widest = page_width - 4 * page_margin;
      return picture.width() > widest ? picture.scaledToWidth(widest, Qt::SmoothTransformation) : picture;
    }
    QString text = QString::fromUtf8(bytes.toByteArray());
    if (text.isEmpty()) {
      return tr("This copy of Kakera does not have the page %1.").arg(name.fileName().toHtmlEscaped());
    }
    // Qt would join a comment to the paragraph after it. Whatever is not Markdown, such as a licence, is plain text.
    return type == QTextDocument::MarkdownResource ? text.remove(QRegularExpression("<!--.*-->"))
                                                   : "<pre>" + text.toHtmlEscaped() + "</pre>";
  }

private:
  QList<QTextTable*> tables() const {
    QList<QTextTable*> found;
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      if (auto* table = qobject_cast<QTextTable*>(frame)) {
        found << table;
      }
    }
    return found;
  }

  void style_page() {
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextTable* table : tables()) {
      QTextTableFormat format = table->format();
      format.setBorderCollapse(true);
      format.setBorder(1);
      format.setBorderBrush(theme::hover);
      format.setCellPadding(6);
      format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
      table->setFormat(format);
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
        format.setTopMargin(18);
        format.setBottomMargin(8);
        QTextCursor(block).setBlockFormat(format);
      }
    }
    edit.endEditBlock();
  }

  void scroll_to(const QTextCursor& place, int room_above) {
    setTextCursor(place);
    verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top() - room_above);
  }

  /// Qt makes no anchors for Markdown's headings.
  void scroll_to_heading(const QString& anchor) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      if (block.blockFormat().headingLevel() > 0 && anchor_of(block.text()) == anchor) {
        scroll_to(QTextCursor(block), page_margin);
        return;
      }
    }
  }

  void mark_row(const QTextTable& table, int row) {
    ExtraSelection mark{table.cellAt(row, 0).firstCursorPosition(), {}};
    scroll_to(mark.cursor, height() / 3);
    mark.cursor.setPosition(table.cellAt(row, table.columns() - 1).lastPosition(), QTextCursor::KeepAnchor);
    mark.format.setBackground(theme::accent_fill);
    setExtraSelections({mark});
  }
};

} // namespace

QAction* manual_action(QWidget& window, Workspace& workspace) {
  auto* manual = new Manual(window);
  const auto open = [manual, &workspace](bool) {
    const Row* row = row_holding(QApplication::focusWidget());
    row = row != nullptr ? row : row_holding(QApplication::widgetAt(QCursor::pos()));
    const QString kind = to_qt(document::find(workspace.scene(), workspace.selection())->kind);
    if (const auto entry = row != nullptr ? find_entry(kind, row->parameter().name) : std::nullopt) {
      manual->open_entry(*entry, row->parameter().name);
    } else {
      manual->open_page(manual_folder().filePath("README.md"));
    }
  };
  return make_action(&window, QObject::tr("&Manual"), Qt::Key_F1,
                     QObject::tr("On a field of the inspector, it opens that field's entry."), open);
}

} // namespace kakera::ui
