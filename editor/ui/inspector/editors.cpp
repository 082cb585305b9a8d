#include "ui/inspector/editors.hpp"

#include "document/anchors.hpp"
#include "document/choice_label.hpp"
#include "document/edits.hpp"
#include "ui/curves/curve_editor.hpp"
#include "ui/curves/gradient_editor.hpp"
#include "ui/fields/number_field.hpp"
#include "workspace/events.hpp"
#include "workspace/key_clock.hpp"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QStylePainter>
#include <QWheelEvent>

namespace kakera::ui {
namespace {

QWidget* row_of(const std::vector<QWidget*>& widgets) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  for (QWidget* widget : widgets) {
    layout->addWidget(widget);
  }
  return row;
}

/// It leaves the wheel to the inspector, and never asks for more room than it is given.
class ChoiceBox : public QComboBox {
public:
  ChoiceBox() {
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMaxVisibleItems(24);
  }

protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }

  void paintEvent(QPaintEvent* /*event*/) override {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideMiddle, room.width() - 2);
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
  }
};

/// A name that is too long loses its middle, since files are often told apart by their ends.
class FileButton : public QPushButton {
public:
  using QPushButton::QPushButton;

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QStyleOptionButton option;
    initStyleOption(&option);
    const int room = style()->subElementRect(QStyle::SE_PushButtonContents, &option, this).width();
    option.text = fontMetrics().elidedText(option.text, Qt::ElideMiddle, room - option.iconSize.width() - 4,
                                           Qt::TextShowMnemonic);
    QStylePainter(this).drawControl(QStyle::CE_PushButton, option);
  }
};

class Swatch : public QAbstractButton {
public:
  QSize sizeHint() const override { return {48, theme::row_height}; }
  QColor color;

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::raised);
    painter.drawRoundedRect(rect(), theme::radius, theme::radius);
    painter.setBrush(QColor(color.rgb()));
    painter.drawRoundedRect(QRect(3, 3, 30, height() - 6), 3, 3);
    painter.setPen(theme::text);
    painter.drawText(rect().adjusted(40, 0, 0, 0), Qt::AlignVCenter, color.name());
    painter.setPen(theme::muted);
    painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight,
                     QString("%1%").arg(std::lround(100 * color.alphaF())));
  }
};

NumberField* number_field(const Binding& binding, const QColor& stripe, const std::function<Value(double)>& changed) {
  auto* field = new NumberField(binding.parameter, stripe);
  follow_frame_rate(*field, binding.workspace.playback());
  QObject::connect(field, &NumberField::drag_started, [binding] { binding.begin_drag(); });
  QObject::connect(field, &NumberField::edited, [binding, changed](double number) {
    if (binding.node() != nullptr && document::declares(*binding.node(), binding.parameter)) {
      binding.set(changed(number));
    }
  });
  QObject::connect(field, &NumberField::drag_ended, &binding.workspace, &Workspace::end_drag);
  QObject::connect(field, &NumberField::refused, &binding.workspace, &Workspace::failed);
  return field;
}

template <class Vector>
Editor vector_editor(const Binding& binding) {
  std::vector<QWidget*> fields;
  fields.reserve(Vector::length());
  for (int axis = 0; axis < Vector::length(); ++axis) {
    fields.push_back(number_field(binding, std::array{theme::axis_x, theme::axis_y, theme::axis_z}[axis],
                                  [binding, axis](double number) {
                                    auto vector = std::get<Vector>(binding.value());
                                    vector[axis] = static_cast<float>(number);
                                    return vector;
                                  }));
  }
  return {row_of(fields), [fields](const Value& value) {
            for (int axis = 0; axis < Vector::length(); ++axis) {
              static_cast<NumberField*>(fields[axis])->set_value(authoring::widened(std::get<Vector>(value)[axis]));
            }
          }};
}

Editor range_editor(const Binding& binding) {
  const auto range = [binding] { return std::get<Range>(binding.value()); };
  auto* low =
      number_field(binding, {}, [range](float number) { return Range{number, std::max(number, range().high)}; });
  auto* high =
      number_field(binding, {}, [range](float number) { return Range{std::min(number, range().low), number}; });
  return {row_of({low, plain_label(QObject::tr("to"), "note"), high}), [low, high](const Value& value) {
            low->set_value(authoring::widened(std::get<Range>(value).low));
            high->set_value(authoring::widened(std::get<Range>(value).high));
          }};
}

Editor color_editor(const Binding& binding) {
  auto* swatch = new Swatch;
  QObject::connect(swatch, &Swatch::clicked, [binding, swatch] {
    const Binding kept = binding; // NOLINT(performance-unnecessary-copy-initialization): it outlives the swatch
    QColorDialog dialog(swatch->window());
    dialog.setOptions(QColorDialog::ShowAlphaChannel | QColorDialog::DontUseNativeDialog);
    dialog.setWindowTitle(kept.parameter.presentation->label);
    dialog.setCurrentColor(swatch->color);
    QObject::connect(&dialog, &QColorDialog::currentColorChanged,
                     [&kept](const QColor& color) { kept.set(rgba(color.rgba() << 8U | color.alpha())); });
    kept.begin_drag();
    if (dialog.exec() == QDialog::Accepted) {
      kept.workspace.end_drag();
    } else {
      kept.workspace.cancel_drag();
    }
  });
  return {swatch, [swatch](const Value& value) {
            const auto color = std::get<Color>(value);
            swatch->color = QColor(to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a));
            swatch->update();
          }};
}

template <class Widget, class T>
Editor graph_editor(const Binding& binding) {
  auto* widget = new Widget(binding.parameter);
  QObject::connect(widget, &Widget::edited, [binding](const T& value) {
    if (!binding.workspace.dragging()) {
      binding.begin_drag();
    }
    binding.set(value);
  });
  QObject::connect(widget, &Widget::finished, &binding.workspace, &Workspace::end_drag);
  return {widget, [widget](const Value& value) { widget->set_value(std::get<T>(value)); }, true};
}

std::vector<std::string> options_for(const Binding& binding) {
  const Parameter& parameter = binding.parameter;
  if (parameter.type == Type::Choice) {
    const auto choices = split(parameter.choices, '|');
    return {choices.begin(), choices.end()};
  }
  std::vector<std::string> names;
  if (parameter.role == Role::Event || parameter.role == Role::OwnEvent) {
    names = workspace::events_for(binding.workspace, binding.address[0], parameter.role);
  } else if (parameter.role != Role::Clip) {
    names = document::candidates(binding.workspace.scene(), binding.address, parameter.role);
  } else if (const importer::Model* model = model_of(binding.workspace, *binding.node())) {
    std::ranges::transform(model->clips, std::back_inserter(names), &importer::Clip::name);
  }
  names.insert(names.begin(), "");
  return names;
}

void choose(const Binding& binding, const std::string& name) {
  const stage::Player* player = binding.workspace.player();
  if (!describes(binding.parameter, &AnchorSettings::corner) || player == nullptr) {
    return binding.set(name);
  }
  // An anchor that gets another corner stays where it is on the screen that is being looked at.
  const View view = player->game_view(0);
  const auto names = split(binding.parameter.choices, '|');
  const auto corner = static_cast<Corner>(std::ranges::find(names, name) - names.begin());
  binding.workspace.edit(QObject::tr("Change Corner"), [&](document::Scene& scene) {
    document::attach_anchor(scene, binding.address, corner, {to_glm(view.viewport), player->viewing().safe_area});
  });
}

Editor choice_editor(const Binding& binding) {
  auto* box = new ChoiceBox;
  QObject::connect(box, &QComboBox::activated,
                   [binding, box] { choose(binding, box->currentData().toString().toStdString()); });
  return {box, [binding, box, listed = std::make_shared<std::vector<std::string>>()](const Value& value) {
            const auto& current = std::get<std::string>(value);
            std::vector<std::string> names = options_for(binding);
            if (std::ranges::find(names, current) == names.end()) {
              names.push_back(current);
            }
            if (std::exchange(*listed, names) != names) {
              box->clear();
              for (const std::string& name : names) {
                box->addItem(option_label(binding.parameter, name), to_qt(name));
              }
            }
            box->setCurrentIndex(box->findData(to_qt(current)));
          }};
}

Editor file_editor(const Binding& binding) {
  auto* button = new FileButton(theme::icon("folder"), {});
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setStyleSheet("text-align: left; padding: 4px 6px");
  // This is queued, since choosing a file may rebuild the inspector and so delete this button.
  QObject::connect(
      button, &QPushButton::clicked, &binding.workspace,
      [binding] { Binding(binding).choose_file(Address(binding.address), binding.parameter); }, Qt::QueuedConnection);
  QToolButton* clear = icon_button("close", QObject::tr("Use none"));
  QObject::connect(clear, &QToolButton::clicked, [binding] { binding.set(std::string()); });
  return {row_of({button, clear}), [button, clear](const Value& value) {
            const auto& text = std::get<std::string>(value);
            const std::filesystem::path file = document::asset_file(text);
            std::error_code unknown;
            const bool missing = !text.empty() && !std::filesystem::exists(file, unknown);
            button->setText(literal(missing ? QObject::tr("Relink…")
                                            : (text.empty() ? QObject::tr("Choose…") : path_text(file.filename()))));
            button->setToolTip(text.empty() ? "" : theme::tooltip({}, path_text(file)));
            clear->setVisible(!text.empty());
          }};
}

Editor text_editor(const Binding& binding) {
  if (binding.parameter.role != Role::None) {
    return document::is_asset(binding.parameter.role) ? file_editor(binding) : choice_editor(binding);
  }
  auto* line = new QLineEdit;
  line->setAcceptDrops(false);
  QObject::connect(line, &QLineEdit::editingFinished, [binding, line] {
    if (line->isModified()) {
      line->setModified(false);
      binding.set(line->text().toStdString());
    }
  });
  QObject::connect(line, &QLineEdit::returnPressed, line, &QLineEdit::selectAll, Qt::QueuedConnection);
  return {line, [line](const Value& value) {
            if (!line->isModified() && line->text() != to_qt(std::get<std::string>(value))) {
              line->setText(to_qt(std::get<std::string>(value)));
              line->setCursorPosition(0);
            }
          }};
}

/// The points themselves are dragged in the viewport.
Editor points_editor(const Binding& binding) {
  const bool pattern = describes(binding.parameter, &document::CrackSettings::points);
  auto* button = new QPushButton;
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(button, &QPushButton::clicked, [binding, pattern] {
    auto points = std::get<Points>(binding.value());
    const auto& playable = binding.workspace.baked().playable;
    if (!pattern) {
      points.emplace_back(glm::fract(vec2(0.78F, 0.3F) + vec2(0.41F, 0.37F) * static_cast<float>(points.size())));
    } else if (playable && document::find(playable->scene, binding.address) != nullptr &&
               document::find(playable->scene, binding.address)->kind == binding.node()->kind) {
      points = points.empty() ? bake::crack_points(*playable, binding.address) : Points();
    }
    binding.set(points);
  });
  button->setToolTip(theme::tooltip(
      {}, QObject::tr(
              "In the viewport, drag a point to move it, double-click to add one, and right-click one to delete it.")));
  return {button, [button, pattern](const Value& value) {
            const auto count = std::get<Points>(value).size();
            button->setText(!pattern
                                ? QObject::tr("Add one")
                                : (count == 0 ? QObject::tr("Edit by hand") : QObject::tr("Discard my %1").arg(count)));
          }};
}

} // namespace

QString option_label(const Parameter& parameter, const std::string& name) {
  const QString label = to_qt(parameter.type == Type::Choice ? document::choice_label(name) : name);
  return name.empty() ? QObject::tr("None") : label;
}

void follow_frame_rate(NumberField& field, const workspace::Playback& playback) {
  field.set_frame_rate(playback.frame_rate());
  QObject::connect(&playback, &workspace::Playback::changed, &field,
                   [&field, &playback] { field.set_frame_rate(playback.frame_rate()); });
}

Value Binding::value() const { return workspace::value_at_playhead(workspace, address, parameter); }

const importer::Model* model_of(const Workspace& workspace, const Node& actor) {
  const auto& playable = workspace.baked().playable;
  const auto index = playable ? playable->preset.find_actor(actor.name) : std::nullopt;
  return index ? playable->models[*index].get() : nullptr;
}

Editor make_editor(const Binding& binding) {
  switch (binding.parameter.type) {
  case Type::Bool: {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    QObject::connect(box, &QCheckBox::clicked, [binding](bool on) { binding.set(on); });
    return {box, [box](const Value& value) { box->setChecked(std::get<bool>(value)); }};
  }
  case Type::Whole:
  case Type::Number: {
    NumberField* field = number_field(binding, {}, [](double number) { return number; });
    return {field, [field](const Value& value) { field->set_value(std::get<double>(value)); }};
  }
  case Type::Choice:
    return choice_editor(binding);
  case Type::Text:
    return text_editor(binding);
  case Type::Vec2:
    return vector_editor<vec2>(binding);
  case Type::Vec3:
    return vector_editor<vec3>(binding);
  case Type::Color:
    return color_editor(binding);
  case Type::Range:
    return range_editor(binding);
  case Type::Curve:
    return graph_editor<CurveEditor, Curve>(binding);
  case Type::Gradient:
    return graph_editor<GradientEditor, Gradient>(binding);
  case Type::Points:
    return points_editor(binding);
  case Type::Spots:
    return spots_editor(binding);
  case Type::Keys:
  case Type::KeyTracks:
  case Type::Bytes:
    break;
  }
  return {};
}

} // namespace kakera::ui
