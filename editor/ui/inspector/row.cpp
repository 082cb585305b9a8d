#include "ui/inspector/row.hpp"

#include "document/edits.hpp"
#include "workspace/key_clock.hpp"
#include "workspace/keys.hpp"

#include <QGridLayout>

namespace kakera::ui {

Row::Row(Binding binding, Editor editor)
    : binding_(std::move(binding)), editor_(std::move(editor)),
      default_(authoring::default_of(document::kind_of(*binding_.node()), parameter())),
      reset_(icon_button("reset", tr("Back to the default"))), problem_(plain_label({}, "problem")) {
  const bool unit_in_label = parameter().presentation->unit != Unit::None && parameter().type != Type::Number &&
                             parameter().type != Type::Whole;
  QLabel* label = plain_label(parameter().presentation->label +
                                  (unit_in_label ? QString(", ") + symbol_of(parameter().presentation->unit) : ""),
                              "note");
  label->setFixedWidth(editor_.wide ? 200 : 106);
  label->setWordWrap(true);
  setObjectName(QString("row ") + parameter().name);
  setToolTip(theme::tooltip(parameter().presentation->label,
                            QString(parameter().presentation->help) + "\n" + tr("In files: %1").arg(parameter().name)));
  editor_.widget->setObjectName(parameter().name);
  problem_->setWordWrap(true);
  problem_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

  QSizePolicy keeps_room = reset_->sizePolicy();
  keeps_room.setRetainSizeWhenHidden(true);
  reset_->setSizePolicy(keeps_room);
  reset_->setIconSize({12, 12});
  connect(reset_, &QToolButton::clicked, [this] {
    binding_.workspace.edit(tr("Reset %1").arg(parameter().presentation->label), [this](document::Scene& scene) {
      document::set_value(scene, binding_.address, parameter(), default_);
      if (key_ != nullptr) {
        workspace::set_track(scene, binding_.address, {.field = parameter().name});
      }
    });
  });

  auto* layout = new QGridLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->setColumnStretch(2, 1);
  layout->addWidget(label, 0, 0, 1, editor_.wide ? 3 : 1);
  if (workspace::can_key(*binding_.node(), parameter())) {
    key_ = icon_button("key", tr("Set or remove a key at the playhead. Once it has keys, each change sets one."));
    key_->setIconSize({12, 12});
    label->setFixedWidth(83);
    layout->addWidget(key_, 0, 1);
    connect(key_, &QToolButton::clicked, this, &Row::toggle_key);
  }
  if (editor_.wide) {
    layout->addWidget(editor_.widget, 1, 0, 1, 3);
  } else {
    layout->addWidget(editor_.widget, 0, 2);
  }
  layout->addWidget(reset_, 0, 3);
  layout->addWidget(problem_, 2, 0, 1, 4);
}

void Row::toggle_key() {
  Workspace& workspace = binding_.workspace;
  workspace.playback().set_playing(false);
  const double time = workspace::playhead_for(workspace, binding_.address, parameter());
  const bool keyed = workspace::has_key_at(workspace::track_of(*binding_.node(), parameter()), time);
  workspace.edit(keyed ? tr("Remove Key") : tr("Set Key"), [&](document::Scene& scene) {
    if (keyed) {
      workspace::remove_key(scene, binding_.address, parameter(), time);
    } else {
      workspace::set_key(scene, binding_.address, parameter(), time, binding_.value());
    }
  });
}

void Row::refresh(const QString& problem) {
  const Value value = binding_.value();
  editor_.show(value);
  const KeyTrack track = key_ != nullptr ? workspace::track_of(*binding_.node(), parameter()) : KeyTrack();
  reset_->setVisible((value != default_ || !track.keys.empty()) && !document::is_asset(parameter().role));
  if (key_ != nullptr) {
    const bool here =
        workspace::has_key_at(track, workspace::playhead_for(binding_.workspace, binding_.address, parameter()));
    key_->setIcon(theme::icon(here ? "key-set" : "key", track.keys.empty() ? theme::faint : theme::warning));
  }
  problem_->setText(problem);
  problem_->setVisible(!problem.isEmpty());
}

} // namespace kakera::ui
