#pragma once

#include "document/scene.hpp"

#include <QDateTime>
#include <QLockFile>
#include <QObject>
#include <QThreadPool>

namespace kakera::workspace {

/// Unsaved work that an editor left behind when it was killed.
struct Orphan {
  std::filesystem::path file;   ///< An ordinary scene.
  std::filesystem::path origin; ///< Where it was saved or, with no folder, what it was called.
  QDateTime time;
};

/// The latest first. Those of editors that are still running are left out.
std::vector<Orphan> find_orphans(const std::filesystem::path& folder);
void discard(const Orphan& orphan);

/// One editor's copy of its unsaved work. It stays on disk until it is cleared.
class Autosave : public QObject {
  Q_OBJECT
public:
  explicit Autosave(const std::filesystem::path& folder);
  ~Autosave() override;

  /// Both work in the background, in the order asked.
  void write(const document::Scene& scene, const std::filesystem::path& origin);
  void clear();
  /// Makes the orphan this editor's own copy, with no moment at which the work is not on disk.
  void take_over(const Orphan& orphan);

signals:
  /// Once, until a write works again.
  void failed(const QString& message);

private:
  std::filesystem::path file_;
  QLockFile lock_;
  bool failing_ = false; ///< The writing thread's.
  QThreadPool writer_;
};

} // namespace kakera::workspace
