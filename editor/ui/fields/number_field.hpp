#pragma once

#include "authoring/parameters.hpp"

#include <QLineEdit>

#include <optional>

namespace kakera::ui {

/// A number that is dragged sideways, or clicked and typed. It takes what parse_quantity does.
class NumberField : public QLineEdit {
  Q_OBJECT

public:
  /// A valid `stripe` marks it as one axis of a vector, which leaves no room for the unit.
  explicit NumberField(const Parameter& parameter, const QColor& stripe = {}, QWidget* parent = nullptr);

  double value() const { return value_; }
  /// Shows the value, and emits no signal.
  void set_value(double value);
  /// Says how long the frames of "12f" are.
  void set_frame_rate(int frames_a_second) { frame_rate_ = frames_a_second; }
  QSize sizeHint() const override { return {48, 24}; }
  QSize minimumSizeHint() const override { return {30, 24}; }

Q_SIGNALS:
  void drag_started();
  /// A typed number may be out of range; a dragged one never is.
  void edited(double value);
  void drag_ended();
  void refused(const QString& message);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

private:
  struct Drag {
    double last_x;
    double value;
    double step;
    bool moved = false;
  };

  QString shown_in(int width) const;
  void show_for_typing();
  double step() const;
  void commit();

  Parameter parameter_;
  Presentation presentation_;
  QColor stripe_;
  double value_ = 0;
  int frame_rate_ = 30;
  std::optional<Drag> drag_;
};

/// Makes a field that belongs to no scene, and so keeps its own value. It refuses one that is out of range.
NumberField* make_number_field(const char* label, Unit unit, Type type, double low, double high, double value);

} // namespace kakera::ui
