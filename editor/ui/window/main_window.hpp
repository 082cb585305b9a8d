#pragma once

#include "workspace/workspace.hpp"

#include <QMainWindow>

namespace kakera::ui {

class MainWindow : public QMainWindow {
public:
  /// Autosaves and the designer's templates go under `data_folder`.
  explicit MainWindow(const std::filesystem::path& data_folder);
  ~MainWindow() override;

  /// Opens the files or, with none or if they cannot be opened, a moving sample.
  void start(const std::vector<std::filesystem::path>& files);

  workspace::Workspace& workspace();
  /// Whether no import, bake, export or drawing is under way.
  bool idle() const;

protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace kakera::ui
