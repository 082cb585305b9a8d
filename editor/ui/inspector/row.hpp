#pragma once

#include "ui/inspector/editors.hpp"

namespace kakera::ui {

/// A parameter's label and control, with its buttons for keys and reset, and its problem if it has one.
class Row : public QWidget {
public:
  Row(Binding binding, Editor editor);

  const Parameter& parameter() const { return binding_.parameter; }
  void refresh(const QString& problem);
  bool has_problem() const { return !problem_->text().isEmpty(); }

private:
  void toggle_key();

  Binding binding_;
  Editor editor_;
  Value default_;
  QToolButton* reset_;
  QToolButton* key_ = nullptr;
  QLabel* problem_;
};

} // namespace kakera::ui
