#include "workspace/file_watch.hpp"

#include "workspace/text.hpp"

#include <QFileInfo>

namespace kakera::workspace {

namespace fs = std::filesystem;

FileWatch::FileWatch(QObject* parent) : QObject(parent) {
  settling_.setSingleShot(true);
  settling_.setInterval(200);
  connect(&settling_, &QTimer::timeout, this, &FileWatch::compare);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { settling_.start(); });
  // A busy folder must not put the check off for ever.
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    if (!settling_.isActive()) {
      settling_.start();
    }
  });
}

FileWatch::Stamp FileWatch::stamp_of(const fs::path& file) {
  std::error_code missing;
  return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

void FileWatch::watch(const std::vector<fs::path>& files) {
  std::map<fs::path, Stamp> stamps;
  for (const fs::path& file : files) {
    stamps[file] = stamps_.contains(file) ? stamps_[file] : stamp_of(file);
  }
  if (stamps != stamps_) {
    stamps_ = std::move(stamps);
    subscribe();
  }
}

// Folders are watched too, because many programs save by replacing the file, which ends the watch on it.
void FileWatch::subscribe() {
  if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) {
    watcher_.removePaths(old);
  }
  for (const auto& [file, stamp] : stamps_) {
    for (const QString& path : {path_text(file), path_text(file.parent_path())}) {
      if (QFileInfo::exists(path)) {
        watcher_.addPath(path);
      }
    }
  }
}

void FileWatch::compare() {
  bool differs = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    differs |= std::exchange(stamp, now) != now;
  }
  if (differs) {
    subscribe();
    emit changed();
  }
}

} // namespace kakera::workspace
