#include "ui/inspector/editors.hpp"
#include "ui/viewport/spot_tool.hpp"

#include <QHBoxLayout>
#include <QPushButton>

namespace kakera::ui {

Editor spots_editor(const Binding& binding) {
  const bool painted = is_painted(binding.parameter);
  auto* button =
      new QPushButton(theme::icon(painted ? "brush" : "pick"), painted ? QObject::tr("Paint") : QObject::tr("Pick"));
  button->setObjectName(QString("edit ") + binding.parameter.name);
  button->setCheckable(true);
  button->setToolTip(theme::tooltip({}, painted ? QObject::tr("Paint on the model in the viewport.")
                                                : QObject::tr("Click shards in the viewport.")));
  QObject::connect(button, &QPushButton::clicked,
                   [binding](bool on) { binding.spot_tool.choose(on ? &binding.parameter : nullptr); });
  QObject::connect(&binding.spot_tool, &SpotTool::changed, button,
                   [binding, button] { button->setChecked(binding.spot_tool.field() == &binding.parameter); });
  QLabel* count = plain_label({}, "note");
  count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->addWidget(button);
  layout->addWidget(count, 1);
  return {row, [count, painted](const Value& value) {
            const auto size = std::get<Spots>(value).size();
            const QString one = painted ? QObject::tr("1 spot") : QObject::tr("1 shard");
            const QString many = (painted ? QObject::tr("%1 spots") : QObject::tr("%1 shards")).arg(size);
            count->setText(size == 0 ? QObject::tr("None") : (size == 1 ? one : many));
          }};
}

} // namespace kakera::ui
