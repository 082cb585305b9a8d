#include "ui/viewport/variations.hpp"

#include "authoring/settings.hpp"
#include "document/edits.hpp"
#include "platform/error.hpp"
#include "ui/fields/keyboard.hpp"
#include "ui/fields/number_field.hpp"
#include "ui/fields/quantity.hpp"
#include "ui/inspector/editors.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>

namespace kakera::ui {
namespace {

constexpr int count = VariationGrid::capacity;

bool can_sweep(const Parameter& parameter, const Node& node) {
  const Type type = parameter.type;
  return (type == Type::Number || type == Type::Whole || type == Type::Choice) &&
         !describes(parameter, &RootSettings::seed) && authoring::applies(parameter, node);
}

/// A sweep starts over the slider's range or, where there is none, around the present value.
std::pair<double, double> usual_range(const Parameter& parameter, double value) {
  const Presentation& shown = *parameter.presentation;
  const double reach = value == 0 ? 1 : std::abs(value) / 2;
  const bool has_slider = shown.slider_high > shown.slider_low;
  return {std::max(has_slider ? authoring::widened(shown.slider_low) : value - reach, parameter.low),
          std::min(has_slider ? authoring::widened(shown.slider_high) : value + reach, parameter.high)};
}

} // namespace

Variations::Variations(Workspace& workspace, Viewport& viewport, Viewport::Render render)
    : workspace_(workspace), viewport_(viewport),
      command_(checkable(make_action(
          this, tr("Variations"), Qt::Key_V, tr("Nine seeds, or one field swept, side by side. A click takes one."),
          [this](bool on) { set_open(on); }, "variations"))),
      choice_(new QComboBox), range_(new QHBoxLayout), more_(icon_button("dice", tr("Show the next nine seeds"))),
      grid_(new VariationGrid(workspace, viewport, std::move(render), [this](std::size_t index) { take(index); })) {
  setAutoFillBackground(true);
  choice_->setObjectName("vary");
  choice_->setToolTip(tr("The seed, or a field of what is selected"));
  choice_->setFocusPolicy(Qt::TabFocus);
  choice_->setMaxVisibleItems(24);
  choice_->setFixedWidth(200);
  more_->setObjectName("more seeds");
  more_->setText(tr("More seeds"));
  more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  more_->setFocusPolicy(Qt::TabFocus);
  QToolButton* close = icon_button("close", tr("Take none (Esc)"));
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(10, 4, 4, 4);
  bar->setSpacing(6);
  bar->addWidget(plain_label(tr("Vary"), "note"));
  bar->addWidget(choice_);
  bar->addLayout(range_);
  bar->addWidget(more_);
  bar->addStretch();
  bar->addWidget(close);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(bar);
  enable_keyboard(*this);
  layout->addWidget(grid_, 1);
  hide();

  // A drag in the inspector makes many edits, and each would start nine bakes.
  refill_.setSingleShot(true);
  refill_.setInterval(150);
  connect(&refill_, &QTimer::timeout, this, &Variations::refill);
  connect(choice_, &QComboBox::activated, this, &Variations::choose_parameter);
  connect(close, &QToolButton::clicked, this, [this] { set_open(false); });
  connect(more_, &QToolButton::clicked, this, [this] {
    ++page_;
    refill();
  });
  connect(&workspace, &Workspace::scene_replaced, this, [this] { set_open(false); });
  connect(&workspace, &Workspace::scene_changed, this, &Variations::list_parameters);
  connect(&workspace, &Workspace::selection_changed, this, &Variations::list_parameters);
}

void Variations::set_open(bool open) {
  command_->setChecked(open);
  if (open == !isHidden()) {
    return;
  }
  // One goes before the other comes, or the window would grow to hold both.
  (open ? static_cast<QWidget*>(&viewport_) : this)->hide();
  (open ? static_cast<QWidget*>(this) : &viewport_)->show();
  if (open) {
    viewport_.spot_tool().choose(nullptr);
    page_ = 0;
    list_parameters();
    grid_->setFocus();
    workspace_.playback().set_playing(true);
  } else {
    refill_.stop();
    grid_->set_variations({});
    viewport_.setFocus();
  }
}

const Parameter* Variations::swept() const {
  return choice_->currentIndex() > 0 ? listed_[choice_->currentIndex() - 1] : nullptr;
}

void Variations::list_parameters() {
  if (isHidden()) {
    return;
  }
  const Parameter* before = swept();
  const Node& node = *document::find(workspace_.scene(), workspace_.selection());
  listed_.clear();
  choice_->clear();
  choice_->addItem(tr("Seed"));
  QString heading;
  for (const Table& table : document::kind_of(node).tables) {
    for (const Parameter& parameter : table.parameters) {
      heading = *parameter.presentation->heading != 0 ? parameter.presentation->heading : heading;
      if (can_sweep(parameter, node)) {
        listed_.push_back(&parameter);
        choice_->addItem(heading + ": " + parameter.presentation->label, parameter.name);
        if (&parameter == before) {
          choice_->setCurrentIndex(choice_->count() - 1);
        }
      }
    }
  }
  if (swept() != before) {
    choose_parameter();
  }
  refill_.start();
}

void Variations::choose_parameter() {
  while (const QLayoutItem* item = range_->takeAt(0)) {
    item->widget()->hide();
    item->widget()->deleteLater();
    delete item;
  }
  const Parameter* parameter = swept();
  more_->setVisible(parameter == nullptr);
  if (parameter != nullptr && parameter->type != Type::Choice) {
    const Node& node = *document::find(workspace_.scene(), workspace_.selection());
    const auto [low, high] = usual_range(*parameter, std::get<double>(document::value_of(node, *parameter)));
    const auto add = [&](const char* label, double value) {
      NumberField* field = make_number_field(label, parameter->presentation->unit, parameter->type, parameter->low,
                                             parameter->high, value);
      field->setFixedWidth(80);
      field->setToolTip(tr("One end of the sweep"));
      follow_frame_rate(*field, workspace_.playback());
      connect(field, &NumberField::edited, this, [this] { refill_.start(); });
      connect(field, &NumberField::refused, &workspace_, &Workspace::failed);
      range_->addWidget(plain_label(QString(label).toLower(), "note"));
      range_->addWidget(field);
      return field;
    };
    from_ = add("From", low);
    to_ = add("To", high);
  }
  refill();
}

std::vector<std::pair<QString, Value>> Variations::values() const {
  std::vector<std::pair<QString, Value>> values;
  const Parameter* parameter = swept();
  if (parameter == nullptr) {
    const double first = get(workspace_.scene(), &RootSettings::seed) + 1.0 * page_ * count;
    for (int index = 0; index < count; ++index) {
      const double seed = std::fmod(first + index, parameter_of(&RootSettings::seed).high);
      values.emplace_back(tr("Seed %1").arg(format_number(seed, 10)), seed);
    }
  } else if (parameter->type == Type::Choice) {
    for (const std::string_view name : split(parameter->choices, '|')) {
      values.emplace_back(option_label(*parameter, std::string(name)), std::string(name));
    }
  } else {
    for (int index = 0; index < count; ++index) {
      const double exact = std::lerp(from_->value(), to_->value(), index / (count - 1.0));
      const double number =
          std::clamp(parameter->type == Type::Whole ? std::round(exact) : QString::number(exact, 'g', 4).toDouble(),
                     parameter->low, parameter->high);
      if (values.empty() || values.back().second != Value(number)) {
        values.emplace_back((format_number(number, 4) + " " + symbol_of(parameter->presentation->unit)).trimmed(),
                            number);
      }
    }
  }
  return values;
}

void Variations::refill() {
  refill_.stop();
  const Parameter* parameter = swept();
  std::vector<Variation> variations;
  for (const auto& [label, value] : values()) {
    document::Scene scene = workspace_.scene();
    try {
      document::set_value(scene, parameter != nullptr ? workspace_.selection() : Address(),
                          parameter != nullptr ? *parameter : parameter_of(&RootSettings::seed), value);
      variations.push_back({label, std::move(scene)});
    } catch (const Error& error) {
      Q_EMIT workspace_.failed(to_qt(error.what()));
    }
  }
  grid_->set_variations(std::move(variations));
}

void Variations::take(std::size_t index) {
  // The grid is about to be refilled, and its scenes lack the latest edit.
  if (refill_.isActive()) {
    return;
  }
  const Variation taken = grid_->variation(index);
  set_open(false);
  workspace_.edit(tr("Take %1").arg(literal(taken.label)), [&](document::Scene& scene) { scene = taken.scene; });
}

void Variations::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    set_open(false);
  } else {
    QWidget::keyPressEvent(event);
  }
}

} // namespace kakera::ui
