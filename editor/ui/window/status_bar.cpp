#include "ui/window/status_bar.hpp"

#include "workspace/preview.hpp"

#include <QBoxLayout>
#include <QProgressBar>

namespace kakera::ui {

StatusBar::StatusBar(Workspace& workspace) {
  setSizeGripEnabled(false);
  setFixedHeight(26);
  QLabel* line = plain_label({}, "note");
  line->setAccessibleName("budget");
  line->setContentsMargins(0, 0, 8, 0);
  line->setToolTip(theme::tooltip(tr("What this costs a game"),
                                  tr("The most triangles and draws in any frame, the preset's size without its "
                                     "pictures, and the time to work out a frame on this machine.")));
  addPermanentWidget(line);
  connect(&workspace.preview(), &workspace::Preview::budget_changed, this, [&workspace, line] {
    const auto& budget = workspace.preview().budget();
    line->setText(!budget ? QString()
                          : tr("%L1 shards   ·   %L2 triangles   ·   %L3 draws   ·   %4   ·   %L5 ms a frame")
                                .arg(budget->shards)
                                .arg(budget->triangles)
                                .arg(budget->draws)
                                .arg(QLocale().formattedDataSize(static_cast<qint64>(budget->bytes), 1,
                                                                 QLocale::DataSizeSIFormat))
                                .arg(budget->seconds * 1000, 0, 'f', 2));
  });
  connect(&workspace, &Workspace::bake_progress, this,
          add_progress("cancel bake", [&workspace] { workspace.preview().cancel(); }));
}

std::function<void(const QString&, double)> StatusBar::add_progress(const char* name,
                                                                    const std::function<void()>& cancel) {
  auto* holder = new QWidget;
  auto* row = new QHBoxLayout(holder);
  row->setContentsMargins(0, 0, 12, 0);
  QLabel* label = plain_label({});
  auto* bar = new QProgressBar;
  bar->setFixedWidth(110);
  bar->setTextVisible(false);
  QToolButton* stop = icon_button("close", tr("Cancel"));
  stop->setObjectName(name);
  connect(stop, &QToolButton::clicked, this, cancel);
  for (QWidget* widget : std::initializer_list<QWidget*>{label, bar, stop}) {
    row->addWidget(widget);
  }
  insertPermanentWidget(0, holder);
  holder->hide();

  auto* patience = new QTimer(this);
  patience->setSingleShot(true);
  patience->setInterval(200);
  connect(patience, &QTimer::timeout, holder, &QWidget::show);
  return [=](const QString& step, double fraction) {
    label->setText(step);
    bar->setRange(0, fraction < 0 ? 0 : 100);
    bar->setValue(static_cast<int>(100 * fraction));
    if (step.isEmpty()) {
      patience->stop();
      holder->hide();
    } else if (!patience->isActive()) {
      patience->start();
    }
  };
}

} // namespace kakera::ui
