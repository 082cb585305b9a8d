#pragma once

#include "stage/subject.hpp"
#include "ui/window/banner.hpp"
#include "workspace/job.hpp"
#include "workspace/storage.hpp"

namespace kakera::ui {

/// Opens, saves and recovers scenes, with the questions and messages that go with them. files.cpp opens scenes,
/// files_importing.cpp chooses files and brings in models and pictures, and files_saving.cpp saves and recovers.
class Files : public QObject {
  Q_OBJECT

public:
  Files(QWidget& window, Workspace& workspace, Banners& banners, const std::filesystem::path& data_folder);

  workspace::Storage& storage() { return storage_; }
  workspace::Job& import_job() { return import_; }
  static QStringList recent_files();

  /// A scene or a preset opens. A model or a picture becomes the subject of this scene, as a step that can be undone.
  /// Of two pictures, the second is the next scene of a transition.
  void open(const std::vector<std::filesystem::path>& files);
  /// Opens likewise, and offers the way back from a scene that was dropped by mistake.
  void open_dropped(const std::vector<std::filesystem::path>& files);
  void open_template(const std::filesystem::path& file);
  void start_empty();
  void ask_to_open();
  void choose_file(const Address& address, const Parameter& parameter);
  /// Gives the file to one field, if it is of the kind that the field takes.
  void use_file(const Address& address, const Parameter& parameter, const std::filesystem::path& file);

  /// Each returns whether the work is now on disk.
  bool save();
  bool save_as();
  /// Asks if there is unsaved work. False means to stay with this scene.
  bool may_leave();
  void offer_recovery();

  /// Starts beside the scene. `filters` are QFileDialog's; the chosen one supplies a missing ending.
  std::filesystem::path ask_where_to_write(const QString& title, const QString& name, const QStringList& filters);

Q_SIGNALS:
  void saved();
  void recent_files_changed();
  /// A model or a picture has become the subject. The message, which may be empty, says what else changed.
  void subject_changed(const QString& message);

private:
  /// Shows the message of an Error, and then returns false.
  bool attempt(const std::function<void()>& work);
  /// Asks first if the save would lose anything. `may_replace` says that the designer has agreed to replace the file.
  bool save_to(const std::filesystem::path& path, bool may_replace);
  /// The message has %1 for the file's name.
  void report_read_only(const QString& message);
  void remember(const std::filesystem::path& path);
  QString start_folder() const;
  void bring_in(const std::vector<std::filesystem::path>& files);
  /// Adds an actor for a file that can replace none.
  void add_actor(const std::filesystem::path& file);
  /// Makes the files the subject of `base`, and puts that in place of the scene.
  void replace_subject(document::Scene base, const std::vector<std::filesystem::path>& files, stage::Scaling scaling);
  /// Runs `change` on a copy in the background, which reads its files, and then calls `finish`.
  void prepare(document::Scene scene, const std::function<void(document::Scene&, const Task&)>& change,
               const std::function<void()>& finish);
  void offer_relink();

  QWidget& window_;
  Workspace& workspace_;
  Banners& banners_;
  std::filesystem::path autosave_folder_;
  workspace::Storage storage_;
  std::string offered_; ///< A relink was last offered for this missing file.
  workspace::Job import_;
};

} // namespace kakera::ui
