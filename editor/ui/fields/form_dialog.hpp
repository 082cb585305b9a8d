#pragma once

#include "ui/fields/number_field.hpp"

#include <QDialog>

class QFormLayout;
class QLabel;

namespace kakera::ui {

/// Asks for a few values, with OK and Cancel. It says in place why a typed number is refused.
class FormDialog : public QDialog {
public:
  FormDialog(QWidget* parent, const QString& title);

  QFormLayout& form() { return *form_; }
  /// The field's object name is its label.
  void add_number(NumberField* field, const QString& help);
  /// OK calls this. A result that is not empty is shown, and keeps the dialog open.
  std::function<QString()> find_fault;

  void accept() override;

protected:
  void showEvent(QShowEvent* event) override;

private:
  void show_problem(const QString& message);

  QFormLayout* form_;
  QLabel* problem_;
  bool just_refused_ = false;
};

} // namespace kakera::ui
