#pragma once

#include "ui/parts.hpp"

class QMenu;

namespace kakera::ui {

/// Fills the Edit and Add menus with the commands that change the scene's structure.
class EditCommands : public QObject {
public:
  /// `tell` shows what a paste had to change.
  EditCommands(Workspace& workspace, QMenu& edit, QMenu& add, const std::function<void()>& rename,
               std::function<void(const QString&)> tell);

  /// Shows a menu of what can be done with the selection, at the mouse.
  void show_context_menu(QWidget* parent);
  QAction* next_seed() const { return next_seed_; }
  /// The commands that act on the selection.
  QList<QAction*> selection_commands() const { return on_selection_; }

private:
  /// The index of the selected actor or, with none, of the main one.
  std::size_t actor_in_use() const;
  /// The nearest of the selection and the nodes above it that can take the kind.
  std::optional<Address> parent_for(const Kind& kind) const;
  void fill_add_menu();
  void paste();
  void refresh();

  Workspace& workspace_;
  QMenu& add_;
  std::function<void(const QString&)> tell_;
  QList<QAction*> on_selection_;
  std::vector<std::pair<QAction*, const Kind*>> adders_;
  QAction* paste_;
  QAction* next_seed_;
};

} // namespace kakera::ui
