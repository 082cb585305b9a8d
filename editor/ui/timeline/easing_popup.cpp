#include "ui/timeline/easing_popup.hpp"

#include "ui/curves/curve_editor.hpp"
#include "workspace/keys.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QScreen>

namespace kakera::ui {
namespace {

/// The curve with the fewest evenly spaced keys that looks like the key's easing.
Curve curve_of(const TrackKey& key) {
  if (key.easing == Easing::Custom) {
    return key.curve;
  }
  constexpr float step = 1e-3F;
  Curve curve;
  for (const int spans : {1, 2, 4, 11, 22}) {
    curve.keys.clear();
    for (int index = 0; index <= spans; ++index) {
      const float t = static_cast<float>(index) / static_cast<float>(spans);
      const float value = ease(key.easing, t);
      const auto slope = [&](float by) { return (ease(key.easing, t + by) - value) / by; };
      curve.keys.push_back({t, value, index > 0 ? slope(-step) : 0, index < spans ? slope(step) : 0});
    }
    float error = 0;
    for (int sample = 0; sample < 100; ++sample) {
      const float t = static_cast<float>(sample) / 100;
      error = std::max(error, std::abs(curve(t) - ease(key.easing, t)));
    }
    if (error < 0.015F) {
      break;
    }
  }
  return curve;
}

class EasingPopup : public QFrame {
public:
  EasingPopup(QWidget& parent, Workspace& workspace, workspace::KeyPlace key)
      : QFrame(&parent, Qt::Popup), workspace_(workspace), key_(std::move(key)) {
    setObjectName("easing popup");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(Box);
    names_->setObjectName("easing");
    names_->setMaxVisibleItems(24);
    for (const auto& [easing, label] : named_easings()) {
      names_->addItem(label, static_cast<int>(easing));
    }
    names_->setPlaceholderText(tr("Custom"));
    editor_->setObjectName("easing curve");
    editor_->setMinimumSize(300, 210);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plain_label(tr("From this key to the next"), "note"));
    layout->addWidget(names_);
    layout->addWidget(editor_);

    connect(names_, &QComboBox::activated, this,
            [this] { set(static_cast<Easing>(names_->currentData().toInt()), {{}}); });
    connect(editor_, &CurveEditor::edited, this, [this](const Curve& curve) {
      if (!workspace_.dragging()) {
        workspace_.begin_drag(tr("Change Easing"));
      }
      set(Easing::Custom, curve);
    });
    connect(editor_, &CurveEditor::finished, &workspace, &Workspace::end_drag);
    connect(&workspace, &Workspace::scene_changed, this, &EasingPopup::refresh);
    refresh();
  }

private:
  void set(Easing easing, const Curve& curve) {
    workspace::change_keys(workspace_, tr("Change Easing"), workspace_.scene(), {key_},
                           [&](TrackKey& key, const workspace::KeyClock& /*clock*/) {
                             key.easing = easing;
                             key.curve = curve;
                           });
  }

  void refresh() {
    const Node* node = document::find(workspace_.scene(), key_.address);
    const Parameter* parameter = node != nullptr ? document::kind_of(*node).find(key_.field) : nullptr;
    const KeyTrack track = parameter != nullptr ? workspace::track_of(*node, *parameter) : KeyTrack();
    if (key_.index >= track.keys.size()) {
      close();
      return;
    }
    const TrackKey& key = track.keys[key_.index];
    names_->setCurrentIndex(names_->findData(static_cast<int>(key.easing)));
    editor_->set_value(key.easing == Easing::Hold ? Curve{{{0, 0}, {0.999F, 0}, {1, 1}}} : curve_of(key));
  }

  Workspace& workspace_;
  workspace::KeyPlace key_;
  QComboBox* names_ = new QComboBox;
  CurveEditor* editor_ = new CurveEditor(parameter_of(&FlightSettings::easing_curve));
};

} // namespace

std::vector<std::pair<Easing, QString>> named_easings() {
  std::vector<std::pair<Easing, QString>> named{{Easing::Hold, QObject::tr("Hold")}};
  const auto names = split(easing_names, '|');
  for (int index = 0; index < static_cast<int>(Easing::Custom); ++index) {
    QString label = to_qt(names[index]).replace('_', ' ');
    label[0] = label[0].toUpper();
    named.emplace_back(static_cast<Easing>(index), label);
  }
  return named;
}

void show_easing_popup(QWidget& parent, Workspace& workspace, const workspace::KeyPlace& key, QPoint place) {
  auto* popup = new EasingPopup(parent, workspace, key);
  popup->adjustSize();
  const QRect screen = parent.screen()->availableGeometry();
  popup->move(std::max(std::min(place.x() - popup->width() / 2, screen.right() - popup->width()), screen.left()),
              std::max(place.y() - popup->height() - 12, screen.top()));
  popup->show();
}

} // namespace kakera::ui
