#pragma once

#include "ui/timeline/lanes.hpp"
#include "workspace/key_selection.hpp"

class QKeyEvent;
class QMenu;

namespace kakera::ui {

/// The keys that are selected on the timeline, and the commands for them.
class KeyCommands {
public:
  explicit KeyCommands(Workspace& workspace) : workspace_(workspace) {}

  /// Forgets the selected keys that the lanes no longer have.
  void keep_within(std::span<const Lane> lanes);
  /// What the key press does to keys. It is empty when the press is left to the window.
  std::function<void()> command_for(const QKeyEvent& event);
  void fill_menu(QMenu& menu, const Lane& lane);

  workspace::KeySelection selection;

private:
  void copy();
  void paste();
  void remove();
  void add_easings(QMenu& menu);
  void add_cues(QMenu& menu, const Lane& lane);

  Workspace& workspace_;
};

} // namespace kakera::ui
