#include "ui/fields/number_field.hpp"

#include "platform/error.hpp"
#include "ui/fields/quantity.hpp"
#include "ui/theme.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace kakera::ui {

NumberField::NumberField(const Parameter& parameter, const QColor& stripe, QWidget* parent)
    : QLineEdit(parent), parameter_(parameter), presentation_(*parameter.presentation), stripe_(stripe) {
  parameter_.presentation = &presentation_;
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::SizeHorCursor);
  setContextMenuPolicy(Qt::NoContextMenu);
  setAcceptDrops(false);
  setAttribute(Qt::WA_Hover);
}

/// A number that would be clipped loses digits instead.
QString NumberField::shown_in(int width) const {
  int digits = 4;
  while (digits > 1 && fontMetrics().horizontalAdvance(format_number(value_, digits)) > width) {
    --digits;
  }
  return format_number(value_, digits);
}

void NumberField::show_for_typing() {
  setText(format_number(value_, 7));
  selectAll();
}

void NumberField::set_value(double value) {
  value_ = value;
  if (hasFocus() && !isModified()) {
    show_for_typing();
  }
  update();
}

/// How much the number changes for one pixel of dragging.
double NumberField::step() const {
  const double span = parameter_.presentation->slider_high - parameter_.presentation->slider_low;
  const Unit unit = parameter_.presentation->unit;
  const double usual =
      span > 0 ? span / 200
               : (unit == Unit::Pixels || unit == Unit::Degrees || parameter_.type == Type::Whole ? 0.5 : 0.01);
  return std::max(usual, std::abs(value_) / 400);
}

void NumberField::commit() {
  if (!isModified()) {
    return;
  }
  setModified(false);
  double number = 0;
  try {
    number = parse_quantity(text(), presentation_.unit, frame_rate_);
  } catch (const Error& error) {
    Q_EMIT refused(QString("%1: %2").arg(presentation_.label, error.what()));
    return;
  }
  Q_EMIT edited(number);
}

void NumberField::paintEvent(QPaintEvent* event) {
  if (hasFocus()) {
    return QLineEdit::paintEvent(event);
  }
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath shape;
  shape.addRoundedRect(rect(), theme::radius, theme::radius);
  painter.fillPath(shape, underMouse() || drag_ ? theme::hover : theme::raised);
  const auto fill_to = [&](double right, const QColor& color) {
    painter.setClipRect(QRectF(0, 0, right, height()));
    painter.fillPath(shape, color);
    painter.setClipping(false);
  };
  if (stripe_.isValid()) {
    fill_to(2, stripe_);
  } else if (const double span = parameter_.presentation->slider_high - parameter_.presentation->slider_low; span > 0) {
    fill_to(width() * std::clamp((value_ - parameter_.presentation->slider_low) / span, 0.0, 1.0), theme::accent_fill);
  }
  const QRect inside = rect().adjusted(6, 0, stripe_.isValid() ? 0 : -6, 0);
  painter.setPen(theme::text);
  painter.drawText(inside, Qt::AlignVCenter, shown_in(inside.width() - 2));
  painter.setPen(theme::muted);
  painter.drawText(inside, Qt::AlignVCenter | Qt::AlignRight,
                   stripe_.isValid() || width() < 70 ? "" : symbol_of(parameter_.presentation->unit));
}

void NumberField::mousePressEvent(QMouseEvent* event) {
  if (hasFocus()) {
    QLineEdit::mousePressEvent(event);
  } else if (event->button() == Qt::LeftButton) {
    drag_ = {event->position().x(), value_, step()};
  }
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) {
    return hasFocus() ? QLineEdit::mouseMoveEvent(event) : void();
  }
  const double pixels = event->position().x() - drag_->last_x;
  if (!drag_->moved && std::abs(pixels) < 3) {
    return;
  }
  if (!std::exchange(drag_->moved, true)) {
    Q_EMIT drag_started();
  }
  const double step = drag_->step * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
  drag_->last_x += pixels;
  drag_->value = std::clamp(drag_->value + pixels * step, parameter_.low, parameter_.high);
  const double per_unit = parameter_.type == Type::Whole ? 1 : std::pow(10, -std::floor(std::log10(step)));
  Q_EMIT edited(std::clamp(std::round(drag_->value * per_unit) / per_unit, parameter_.low, parameter_.high));
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
  const auto drag = std::exchange(drag_, std::nullopt);
  if (!drag) {
    QLineEdit::mouseReleaseEvent(event);
  } else if (drag->moved) {
    Q_EMIT drag_ended();
  } else {
    setFocus();
  }
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape) {
    // With nothing typed, these keys are a dialog's. The focus stays, so that Tab goes on from here.
    event->setAccepted(isModified());
    setModified(isModified() && event->key() != Qt::Key_Escape);
    commit();
    show_for_typing();
  } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
    commit();
    const double nudge = parameter_.type == Type::Whole ? 1 : std::pow(10, std::ceil(std::log10(step())));
    Q_EMIT edited(std::clamp(std::round(value_ / nudge + (event->key() == Qt::Key_Up ? 1 : -1)) / (1 / nudge),
                             parameter_.low, parameter_.high));
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void NumberField::focusInEvent(QFocusEvent* event) {
  QLineEdit::focusInEvent(event);
  setCursor(Qt::IBeamCursor);
  show_for_typing();
}

void NumberField::focusOutEvent(QFocusEvent* event) {
  QLineEdit::focusOutEvent(event);
  setCursor(Qt::SizeHorCursor);
  commit();
}

NumberField* make_number_field(const char* label, Unit unit, Type type, double low, double high, double value) {
  const Presentation presentation{.label = label, .unit = unit};
  auto* field = new NumberField({.presentation = &presentation, .low = low, .high = high, .type = type});
  field->setObjectName(label);
  field->set_value(value);
  QObject::connect(field, &NumberField::edited, field, [=](double number) {
    if (number < low || number > high) {
      Q_EMIT field->refused(
          NumberField::tr("%1: It must be from %2 to %3.").arg(label, format_number(low, 7), format_number(high, 7)));
    } else {
      field->set_value(type == Type::Whole ? std::round(number) : number);
    }
  });
  return field;
}

} // namespace kakera::ui
