#include "ui/window/files.hpp"

#include "document/scene_probe.hpp"
#include "platform/files.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace kakera::ui {
namespace {

namespace fs = std::filesystem;

enum class Answer { Proceed, SaveAs, Cancel };

/// Asks before a save that loses something. Enter and Escape both lose nothing.
Answer ask_before_saving(QWidget& window, const QString& loss, const QString& proceed) {
  QMessageBox box(QMessageBox::NoIcon, Files::tr("Save"), loss, QMessageBox::Cancel, &window);
  box.setTextFormat(Qt::PlainText);
  const QPushButton* destructive = box.addButton(proceed, QMessageBox::DestructiveRole);
  QPushButton* save_as = box.addButton(Files::tr("Save As…"), QMessageBox::AcceptRole);
  box.setDefaultButton(save_as);
  box.exec();
  if (box.clickedButton() == destructive) {
    return Answer::Proceed;
  }
  return box.clickedButton() == save_as ? Answer::SaveAs : Answer::Cancel;
}

} // namespace

fs::path Files::ask_where_to_write(const QString& title, const QString& name, const QStringList& filters) {
  QFileDialog dialog(&window_, title, start_folder());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  const auto take_ending = [&dialog](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1));
  };
  connect(&dialog, &QFileDialog::filterSelected, take_ending);
  take_ending(filters[0]);
  dialog.selectFile(QString(name).replace('.', '-'));
  return dialog.exec() == QDialog::Accepted ? to_path(dialog.selectedFiles()[0]) : fs::path();
}

void Files::report_read_only(const QString& message) {
  banners_.post("locked", message.arg(path_text(storage_.path().filename())),
                {{tr("Save As…"), [this] { save_as(); }}});
}

bool Files::save_to(const fs::path& path, bool may_replace) {
  std::error_code absent;
  const bool own_file = fs::equivalent(path, storage_.path(), absent);
  if (own_file && is_read_only(path)) {
    report_read_only(tr("Nothing was saved, because \"%1\" is read-only. Check it out or unlock it, or save a copy."));
    return false;
  }
  const QString name = path_text(path.filename());
  const bool has_comments = document::holds_comments(path);
  Answer answer = Answer::Proceed;
  if (own_file && storage_.differs_on_disk()) {
    const QString loss = has_comments ? tr("those changes and the file's comments") : tr("those changes");
    answer = ask_before_saving(
        window_, tr("\"%1\" has changed on disk since your work on it began. Saving loses %2.").arg(name, loss),
        tr("Overwrite"));
  } else if (own_file && has_comments) {
    answer = ask_before_saving(window_, tr("\"%1\" holds hand-written comments. Saving removes them.").arg(name),
                               tr("Remove Comments"));
  } else if (!own_file && !may_replace && fs::exists(path, absent)) {
    answer = ask_before_saving(window_, tr("\"%1\" exists already. Saving replaces it.").arg(name), tr("Overwrite"));
  }
  if (answer != Answer::Proceed) {
    return answer == Answer::SaveAs && save_as();
  }
  if (!attempt([&] { storage_.save(path); })) {
    return false;
  }
  banners_.withdraw("disk");
  banners_.withdraw("locked");
  remember(path);
  Q_EMIT saved();
  return true;
}

bool Files::save() { return storage_.path().empty() ? save_as() : save_to(storage_.path(), true); }

bool Files::save_as() {
  fs::path path = ask_where_to_write(tr("Save As"), storage_.name(), {tr("Kakera scene (*.kscene)")});
  if (path.empty()) {
    return false;
  }
  // The dialog has asked about replacing only the name as it was typed.
  const bool as_typed = importer::ending_of(path) == ".kscene";
  return save_to(as_typed ? path : path += ".kscene", as_typed);
}

bool Files::may_leave() {
  if (!storage_.modified()) {
    return true;
  }
  QMessageBox box(QMessageBox::NoIcon, tr("Unsaved Work"), tr("Save the changes to \"%1\"?").arg(storage_.name()),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Files::offer_recovery() {
  const auto orphans = workspace::find_orphans(autosave_folder_);
  if (orphans.empty()) {
    return;
  }
  const workspace::Orphan& orphan = orphans[0];
  const auto recover = [this, orphan] {
    if (may_leave()) {
      attempt([&] { storage_.recover(orphan); });
    }
    offer_recovery();
  };
  const auto discard = [this, orphan] {
    workspace::discard(orphan);
    offer_recovery();
  };
  banners_.post("recovery",
                tr("Kakera stopped with unsaved work on \"%1\", from %2.")
                    .arg(workspace::name_of(orphan.origin), QLocale().toString(orphan.time, QLocale::ShortFormat)),
                {{tr("Recover"), recover}, {tr("Discard"), discard}});
}

} // namespace kakera::ui
