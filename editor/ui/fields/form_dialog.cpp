#include "ui/fields/form_dialog.hpp"

#include "ui/theme.hpp"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>

namespace kakera::ui {

FormDialog::FormDialog(QWidget* parent, const QString& title)
    : QDialog(parent), form_(new QFormLayout), problem_(new QLabel) {
  setWindowTitle(title);
  problem_->setObjectName("problem");
  problem_->setTextFormat(Qt::PlainText);
  problem_->setWordWrap(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* layout = new QVBoxLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addLayout(form_);
  layout->addWidget(buttons);
  // A message goes under the buttons, so that it does not move them from under a click.
  layout->addWidget(problem_);
  problem_->hide();
}

void FormDialog::show_problem(const QString& message) {
  problem_->setText(message);
  problem_->setVisible(!message.isEmpty());
}

void FormDialog::add_number(NumberField* field, const QString& help) {
  field->setToolTip(theme::tooltip({}, help));
  field->setMinimumWidth(140);
  connect(field, &NumberField::textEdited, this, [this] { show_problem({}); });
  connect(field, &NumberField::refused, this, [this, field](const QString& message) {
    show_problem(message);
    just_refused_ = !field->hasFocus();
  });
  form_->addRow(field->objectName(), field);
}

void FormDialog::showEvent(QShowEvent* event) {
  QDialog::showEvent(event);
  form_->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus();
}

void FormDialog::accept() {
  // On macOS a click on OK leaves the focus where it is, and what is being typed must count there too.
  if (QWidget* focused = focusWidget()) {
    focused->clearFocus();
    focused->setFocus();
  }
  // The click on OK may be what made a field refuse its text, and the designer has yet to read why.
  if (std::exchange(just_refused_, false) && problem_->isVisible()) {
    return;
  }
  show_problem(find_fault ? find_fault() : QString());
  if (problem_->text().isEmpty()) {
    QDialog::accept();
  }
}

} // namespace kakera::ui
