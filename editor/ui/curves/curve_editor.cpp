#include "ui/curves/curve_editor.hpp"

#include "ui/curves/curve_shapes.hpp"
#include "ui/curves/key_row.hpp"
#include "ui/theme.hpp"

#include <QPainter>
#include <QPainterPath>

namespace kakera::ui {
namespace {

constexpr double reach = 8;
constexpr double handle_length = 30;
constexpr float steepest = 1000;

bool near(QPointF a, QPointF b) { return QLineF(a, b).length() <= reach; }

QPointF place_in(const QRectF& box, Range shown, float time, float value) {
  return {box.left() + box.width() * time,
          box.bottom() - box.height() * (value - shown.low) / (shown.high - shown.low)};
}

QPainterPath trace(const Curve& curve, const QRectF& box, Range shown) {
  QPainterPath path(place_in(box, shown, 0, curve(0)));
  const int steps = std::max(16, static_cast<int>(box.width()));
  for (int i = 1; i <= steps; ++i) {
    const float time = static_cast<float>(i) / steps;
    path.lineTo(place_in(box, shown, time, curve(time)));
  }
  return path;
}

/// The plotted range is from 0 to 1, or further where the curve goes.
Range range_for(const Curve& curve) {
  Range range{0, 1};
  const auto include = [&](float value) { range = {std::min(range.low, value), std::max(range.high, value)}; };
  for (int i = 0; i <= 64; ++i) {
    include(curve(static_cast<float>(i) / 64));
  }
  for (const CurveKey& key : curve.keys) {
    include(key.value);
  }
  return {std::floor(range.low * 4 + 0.1F) / 4, std::ceil(range.high * 4 - 0.1F) / 4};
}

QIcon thumbnail(const Curve& curve, const QColor& color) {
  QPixmap pixmap(48, 48);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.strokePath(trace(curve, {3, 6, 42, 36}, range_for(curve)), QPen(color, 4, Qt::SolidLine, Qt::RoundCap));
  return pixmap;
}

} // namespace

CurveEditor::CurveEditor(const Parameter& parameter, QWidget* parent)
    : QWidget(parent), parameter_(parameter),
      time_(new KeyField(this, "key_time", tr("The selected key's place along the curve, from 0 to 1"), tr("At "))),
      value_(new KeyField(this, "key_value", tr("The selected key's value"), "= ")),
      presets_(lay_out_key_row(this, {time_, value_})) {
  setObjectName(parameter.name);
  setToolTip(tr("Drag a key or its handles. Click the curve to add a key; Delete removes it.\n"
                "Ctrl snaps, Shift keeps to one axis, and Alt moves one handle alone."));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setFixedHeight(136);
  time_->setRange(0, 1);
  value_->setRange(parameter.low, parameter.high);
  for (KeyField* field : {time_, value_}) {
    field->setDecimals(3);
    field->setSingleStep(0.05);
  }
  connect(time_, &KeyField::valueChanged, this, [this](double to) { place_key(to, curve_.keys[selected_].value); });
  connect(value_, &KeyField::valueChanged, this, [this](double to) { place_key(curve_.keys[selected_].time, to); });
  presets_->setTitle(tr("Presets"));
  for (const CurvePreset& preset : curve_presets(parameter)) {
    presets_->addAction(thumbnail(preset.curve, palette().highlight().color()), preset.name, this,
                        [this, curve = preset.curve] { commit(curve); });
  }
  refresh();
}

void CurveEditor::set_value(const Curve& curve) {
  if (curve.keys.empty() || curve == curve_) {
    return;
  }
  if (drag_ && curve.keys.size() != curve_.keys.size()) {
    drag_.reset(); // An undo took the dragged key away.
  }
  curve_ = curve;
  refresh();
}

void CurveEditor::refresh() {
  selected_ = std::min(selected_, curve_.keys.size() - 1);
  if (!drag_) {
    shown_ = range_for(curve_);
  }
  time_->show_value(curve_.keys[selected_].time);
  value_->show_value(curve_.keys[selected_].value);
  update();
}

void CurveEditor::change(const Curve& curve) {
  const bool differs = curve != curve_;
  curve_ = curve;
  refresh();
  if (differs) {
    Q_EMIT edited(Curve(curve_));
  }
}

void CurveEditor::commit(const Curve& curve) {
  change(curve);
  Q_EMIT finished();
}

void CurveEditor::place_key(float time, float value) {
  Curve curve = curve_;
  move_key(curve, parameter_, selected_, time, value);
  commit(curve);
}

QRectF CurveEditor::plot() const { return QRectF(rect()).adjusted(10, 12, -10, -key_row_height - 16); }

QPointF CurveEditor::place_of(float time, float value) const { return place_in(plot(), shown_, time, value); }

vec2 CurveEditor::point_at(QPointF place) const {
  const QRectF box = plot();
  return {(place.x() - box.left()) / box.width(), shown_.at((box.bottom() - place.y()) / box.height())};
}

std::optional<QPointF> CurveEditor::handle_place(bool outgoing) const {
  if (selected_ == (outgoing ? curve_.keys.size() - 1 : 0)) {
    return std::nullopt;
  }
  const CurveKey& key = curve_.keys[selected_];
  QLineF line(place_of(key.time, key.value), outgoing ? place_of(key.time + 1, key.value + key.slope_out)
                                                      : place_of(key.time - 1, key.value - key.slope_in));
  line.setLength(handle_length);
  return line.p2();
}

std::optional<std::size_t> CurveEditor::key_at(QPointF place) const {
  const auto distance = [&](const CurveKey& key) { return QLineF(place, place_of(key.time, key.value)).length(); };
  const auto nearest = std::ranges::min_element(curve_.keys, {}, distance);
  return distance(*nearest) <= reach ? std::optional<std::size_t>(nearest - curve_.keys.begin()) : std::nullopt;
}

std::optional<CurveEditor::Part> CurveEditor::handle_at(QPointF place) const {
  for (const bool outgoing : {false, true}) {
    if (const auto handle = handle_place(outgoing); handle && near(*handle, place)) {
      return outgoing ? Part::SlopeOut : Part::SlopeIn;
    }
  }
  return std::nullopt;
}

bool CurveEditor::on_curve(QPointF place) const {
  const float time = saturate(point_at(place).x);
  return near(place, place_of(time, curve_(time)));
}

void CurveEditor::add_key(QPointF place, float value) {
  Curve curve = curve_;
  if (const auto index = insert_key(curve, parameter_, point_at(place).x, value)) {
    drag_ = Drag{Part::Key, place, curve.keys[*index], curve_};
    selected_ = *index;
    change(curve);
  }
}

void CurveEditor::remove_key() {
  if (curve_.keys.size() > 1 && !drag_) {
    Curve curve = curve_;
    curve.keys.erase(curve.keys.begin() + selected_);
    commit(curve);
  }
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
  const QPointF place = event->position();
  const auto handle = handle_at(place);
  if (const auto key = key_at(place); key && !handle && !drag_) {
    selected_ = *key;
    refresh();
  }
  if (event->button() != Qt::LeftButton) {
    return;
  }
  if (handle || key_at(place)) {
    drag_ = Drag{handle.value_or(Part::Key), place, curve_.keys[selected_], curve_};
  } else if (on_curve(place)) {
    add_key(place, curve_(saturate(point_at(place).x)));
  }
}

void CurveEditor::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (!drag_ && event->button() == Qt::LeftButton) {
    add_key(event->position(), point_at(event->position()).y);
  }
}

void CurveEditor::drag_to(QPointF place, Qt::KeyboardModifiers modifiers) {
  Curve curve = curve_;
  const CurveKey& was = drag_->key;
  if (drag_->part == Part::Key) {
    QPointF moved = place - drag_->from;
    if (modifiers.testFlag(Qt::ShiftModifier)) {
      if (std::abs(moved.x()) < std::abs(moved.y())) {
        moved.setX(0);
      } else {
        moved.setY(0);
      }
    }
    const vec2 shift = point_at(drag_->from + moved) - point_at(drag_->from);
    const float steps = modifiers.testFlag(Qt::ControlModifier) ? 20 : 1000;
    const auto shifted = [&](float from, float by) { return by == 0 ? from : std::round((from + by) * steps) / steps; };
    move_key(curve, parameter_, selected_, shifted(was.time, shift.x), shifted(was.value, shift.y));
  } else {
    const bool outgoing = drag_->part == Part::SlopeOut;
    const vec2 arm = (point_at(place) - vec2(was.time, was.value)) * (outgoing ? 1.0F : -1.0F);
    float slope = std::clamp(arm.y / std::max(arm.x, 0.005F), -steepest, steepest);
    slope = modifiers.testFlag(Qt::ControlModifier) ? std::round(slope * 2) / 2 : std::round(slope * 1000) / 1000;
    const bool together = was.slope_in == was.slope_out && !modifiers.testFlag(Qt::AltModifier);
    curve.keys[selected_].slope_in = together || !outgoing ? slope : was.slope_in;
    curve.keys[selected_].slope_out = together || outgoing ? slope : was.slope_out;
  }
  change(curve);
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
  const QPointF place = event->position();
  if (drag_) {
    drag_to(place, event->modifiers());
  } else if (key_at(place) || handle_at(place)) {
    setCursor(Qt::SizeAllCursor);
  } else {
    setCursor(on_curve(place) ? Qt::CrossCursor : Qt::ArrowCursor);
  }
}

void CurveEditor::end_drag() {
  drag_.reset();
  refresh();
  Q_EMIT finished();
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ && event->button() == Qt::LeftButton) {
    end_drag();
  }
}

bool CurveEditor::event(QEvent* event) {
  // These keys are the window's too: Delete would remove the whole effect.
  if (event->type() == QEvent::ShortcutOverride && hasFocus()) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Delete || key == Qt::Key_Backspace || chooses_key(key) || adds_key(key) || drag_) {
      event->accept();
      return true;
    }
  }
  return QWidget::event(event);
}

void CurveEditor::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && drag_) {
    change(Curve(drag_->before));
    end_drag();
  } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
    remove_key();
  } else if (chooses_key(event->key()) && !drag_) {
    selected_ = key_after_arrow(event->key(), selected_, curve_.keys.size());
    refresh();
  } else if (adds_key(event->key()) && !drag_) {
    const float time = time_for_new_key(curve_.keys, selected_);
    add_key(place_of(time, curve_(time)), curve_(time));
    end_drag();
  } else {
    QWidget::keyPressEvent(event);
  }
}

void CurveEditor::contextMenuEvent(QContextMenuEvent* event) {
  if (drag_) {
    return;
  }
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto offer = [&](const QString& name, Tangents tangents) {
    menu->addAction(name, this, [this, tangents] {
      Curve curve = curve_;
      set_tangents(curve, selected_, tangents);
      commit(curve);
    });
  };
  offer(tr("Smooth Tangents"), Tangents::Smooth);
  offer(tr("Flat Tangents"), Tangents::Flat);
  offer(tr("Straight Tangents"), Tangents::Straight);
  menu->addAction(tr("Delete Key"), this, &CurveEditor::remove_key)->setEnabled(curve_.keys.size() > 1);
  menu->addSeparator();
  menu->addMenu(presets_);
  menu->popup(event->globalPos());
}

void CurveEditor::paint_keys(QPainter& painter) const {
  const QColor text = palette().text().color();
  const CurveKey& chosen = curve_.keys[selected_];
  for (const bool outgoing : {false, true}) {
    if (const auto handle = handle_place(outgoing)) {
      painter.setPen(QPen(theme::with_alpha(text, 150), 1));
      painter.drawLine(place_of(chosen.time, chosen.value), *handle);
      painter.setBrush(palette().base());
      painter.setPen(QPen(text, 1.2));
      painter.drawEllipse(*handle, 3, 3);
    }
  }
  painter.setPen(QPen(palette().base(), 1.5));
  for (const CurveKey& key : curve_.keys) {
    painter.setBrush(&key == &chosen ? text : palette().highlight().color());
    painter.drawEllipse(place_of(key.time, key.value), 4.5, 4.5);
  }
}

void CurveEditor::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF box = plot();
  const QRectF well = box.adjusted(-10, -12, 10, 12);
  const QColor accent = palette().highlight().color();
  const QColor text = palette().text().color();
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().base());
  painter.drawRoundedRect(well, 4, 4);
  painter.setClipRect(well);

  painter.setPen(QPen(theme::with_alpha(text, 18), 1));
  for (const float fraction : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    painter.drawLine(place_of(fraction, shown_.low), place_of(fraction, shown_.high));
    painter.drawLine(place_of(0, shown_.at(fraction)), place_of(1, shown_.at(fraction)));
  }
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(theme::with_alpha(text, 110));
  painter.drawText(box.adjusted(8, 2, 0, 0), Qt::AlignTop, locale().toString(shown_.high));
  painter.drawText(box.adjusted(8, 0, 0, -2), Qt::AlignBottom, locale().toString(shown_.low));

  const QPainterPath line = trace(curve_, box, shown_);
  QPainterPath area = line;
  area.lineTo(place_of(1, 0));
  area.lineTo(place_of(0, 0));
  painter.fillPath(area, theme::with_alpha(accent, 32));
  painter.strokePath(line, QPen(accent, 1.8));
  paint_keys(painter);
}

} // namespace kakera::ui
