#include "ui/fields/keyboard.hpp"

#include "ui/fields/number_field.hpp"
#include "ui/theme.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QKeyEvent>
#include <QPainter>

namespace kakera::ui {
namespace {

bool is_enter(const QKeyEvent& event) { return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter; }

/// A text field with nothing typed in it has nothing to undo, so the window's commands work as they do elsewhere.
bool leaves_to_window(const QLineEdit& line, const QKeyEvent& event) {
  const bool edits_text = event.matches(QKeySequence::SelectAll) || event.matches(QKeySequence::Copy) ||
                          event.matches(QKeySequence::Cut) || event.matches(QKeySequence::Paste);
  const bool is_command = event.modifiers().testFlag(Qt::ControlModifier) && event.key() >= Qt::Key_A &&
                          event.key() <= Qt::Key_Z && !edits_text;
  // No number begins with a space, so a designer can type one, press Enter, and play.
  const bool plays = event.key() == Qt::Key_Space && qobject_cast<const NumberField*>(&line) != nullptr &&
                     line.selectedText() == line.text();
  return (is_command || plays) && !line.isModified();
}

/// Lies over one control while that has the focus, and decides which keys are the control's.
class FocusRing : public QWidget {
public:
  explicit FocusRing(QWidget& control) : QWidget(&control) {
    setObjectName("focus ring");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    control.installEventFilter(this);
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::accent);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme::radius, theme::radius);
  }

  bool eventFilter(QObject* control, QEvent* event) override {
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusIn || type == QEvent::FocusOut || type == QEvent::Resize) {
      setGeometry(parentWidget()->rect());
      // A text field has a border of its own.
      setVisible(parentWidget()->hasFocus() && !control->inherits("QLineEdit"));
    } else if (type == QEvent::ShortcutOverride) {
      return claim(*static_cast<QKeyEvent*>(event));
    } else if (auto* button = qobject_cast<QAbstractButton*>(control);
               button != nullptr && type == QEvent::KeyPress && is_enter(*static_cast<QKeyEvent*>(event))) {
      button->click();
      return true;
    }
    return false;
  }

private:
  /// Accepts a key that is the control's. Returns false to leave the choice to the control.
  bool claim(QKeyEvent& event) const {
    if (const auto* line = qobject_cast<QLineEdit*>(parent())) {
      event.ignore();
      return leaves_to_window(*line, event);
    }
    const bool plain = (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) == 0;
    // A list finds an item by its first letter. Delete would remove the whole effect.
    const bool in_list = qobject_cast<QComboBox*>(parent()) != nullptr &&
                         (!event.text().isEmpty() || event.key() == Qt::Key_Home || event.key() == Qt::Key_End);
    const bool in_button = qobject_cast<QAbstractButton*>(parent()) != nullptr && event.key() == Qt::Key_Space;
    if (plain && (in_list || in_button || event.key() == Qt::Key_Delete)) {
      event.accept();
      return true;
    }
    return false;
  }
};

} // namespace

void enable_keyboard(QWidget& root) {
  for (QWidget* control : root.findChildren<QWidget*>()) {
    if (control->focusPolicy() == Qt::NoFocus || control->focusProxy() != nullptr ||
        control->window() != root.window()) {
      continue;
    }
    if (qobject_cast<QAbstractButton*>(control) != nullptr) {
      control->setFocusPolicy(Qt::TabFocus);
    }
    new FocusRing(*control);
  }
}

} // namespace kakera::ui
