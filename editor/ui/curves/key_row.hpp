#pragma once

#include "platform/error.hpp"
#include "ui/fields/quantity.hpp"

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>
#include <QWheelEvent>

// The row of fields under a curve or a gradient.
namespace kakera::ui {

inline constexpr int key_row_height = 24;

/// Lets the wheel scroll the inspector, unless the field is being edited.
class KeyField : public QDoubleSpinBox {
public:
  KeyField(QWidget* parent, const char* name, const QString& tip, const QString& prefix) : QDoubleSpinBox(parent) {
    setObjectName(name);
    setToolTip(tip);
    setPrefix(prefix);
    setButtonSymbols(NoButtons);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(key_row_height);
  }

  void show_value(double value) {
    const QSignalBlocker quiet(this);
    setValue(value);
  }

protected:
  void wheelEvent(QWheelEvent* event) override {
    if (hasFocus()) {
      QDoubleSpinBox::wheelEvent(event);
    } else {
      event->ignore();
    }
  }

  QValidator::State validate(QString& text, int& /*cursor*/) const override {
    const double number = valueFromText(text);
    return number >= minimum() && number <= maximum() ? QValidator::Acceptable : QValidator::Intermediate;
  }

  /// It takes arithmetic, as other fields do. Text that is no number gives NaN, which is never accepted.
  double valueFromText(const QString& text) const override {
    try {
      return parse_quantity(QString(text).remove(prefix()).remove(suffix()), Unit::None, 1);
    } catch (const Error&) {
      return NAN;
    }
  }
};

inline bool adds_key(int key) { return key == Qt::Key_Insert || key == Qt::Key_Plus; }
inline bool chooses_key(int key) { return key == Qt::Key_Left || key == Qt::Key_Right; }

/// The key that an arrow leads to, of `count`.
inline std::size_t key_after_arrow(int arrow, std::size_t selected, std::size_t count) {
  return (selected + (arrow == Qt::Key_Right ? 1 : count - 1)) % count;
}

/// Halfway from the selected key to the next, or from the last key to the one before.
template <class Key>
float time_for_new_key(const std::vector<Key>& keys, std::size_t selected) {
  if (keys.size() == 1) {
    return keys[0].time < 0.5F ? 1 : 0;
  }
  return (keys[selected].time + keys[selected + 1 < keys.size() ? selected + 1 : selected - 1].time) / 2;
}

/// Lays the fields along the editor's foot, and returns the menu of the presets button that ends the row.
inline QMenu* lay_out_key_row(QWidget* editor, std::initializer_list<QWidget*> fields) {
  auto* row = new QHBoxLayout(editor);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  for (QWidget* field : fields) {
    row->addWidget(field, 1, Qt::AlignBottom);
  }
  auto* button = new QToolButton(editor);
  button->setObjectName("presets");
  button->setText(QObject::tr("Presets"));
  button->setToolTip(QObject::tr("Start again from a ready-made shape"));
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(new QMenu(button));
  button->setStyleSheet("QToolButton::menu-indicator { image: none; }");
  button->setFixedHeight(key_row_height);
  row->addWidget(button, 0, Qt::AlignBottom);
  return button->menu();
}

} // namespace kakera::ui
