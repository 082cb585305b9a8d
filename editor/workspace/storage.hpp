#pragma once

#include "workspace/autosave.hpp"
#include "workspace/file_watch.hpp"

namespace kakera::workspace {

class Workspace;

/// Ties a workspace's scene to its file: opening, saving, autosaving, and noticing others' changes.
/// What throws Error leaves the scene and the file as they were.
class Storage : public QObject {
  Q_OBJECT
public:
  Storage(Workspace& workspace, const std::filesystem::path& autosave_folder);

  /// Empty until the scene is saved.
  const std::filesystem::path& path() const { return path_; }
  /// Without folder and ending.
  const QString& name() const { return name_; }
  bool modified() const;
  /// What the file's reader had to say, such as fields that this version does not know.
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// A scene with no file yet, and nothing to lose until it is edited.
  void start(document::Scene scene, const QString& name);
  /// Says that a scene with no file holds nothing worth asking about, as after a model was dropped on a template.
  void treat_as_new(const QString& name);
  /// A preset opens as a scene with no file, so that saving cannot overwrite it. Throws Error.
  void open(const std::filesystem::path& path);
  /// Throws Error.
  void save(const std::filesystem::path& path);
  /// Throws Error.
  void recover(const Orphan& orphan);
  /// The designer has chosen to lose what is unsaved.
  void abandon();

  /// Whether the file holds something else than when it was opened or saved.
  bool differs_on_disk() const;
  /// Takes the file's scene, as a step that can be undone. Throws Error.
  void reload();

signals:
  /// The path, the name or modified() may have.
  void changed();
  void changed_on_disk();
  void failed(const QString& message);

private:
  void bind(const std::filesystem::path& path, const QString& name, std::string bytes);
  void keep_safe();

  Workspace& workspace_;
  std::filesystem::path path_;
  QString name_;
  std::string bytes_on_disk_;
  std::optional<document::Scene> saved_;
  std::vector<Diagnostic> warnings_;
  FileWatch watch_;
  QTimer autosave_timer_;
  Autosave autosave_;
};

/// A file's name up to its ending, which for a preset is ".kfx.json".
QString name_of(const std::filesystem::path& path);

} // namespace kakera::workspace
