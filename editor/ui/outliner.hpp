#pragma once

#include "ui/parts.hpp"

#include <QTreeWidget>

namespace kakera::ui {

/// The scene as a tree: click to select, click the eye to hide, double-click to rename and drag to reorder.
class Outliner : public QTreeWidget {
public:
  explicit Outliner(Workspace& workspace);

  void rename_selection();
  QTreeWidgetItem* item_at(const Address& address) const;
  QSize sizeHint() const override { return {230, 240}; }

protected:
  void dropEvent(QDropEvent* event) override;
  void keyboardSearch(const QString& /*letters*/) override {}

private:
  void add_item(const Node& node, const Address& address, QTreeWidgetItem* parent);
  void refresh();
  void show_selection();

  Workspace& workspace_;
  std::map<QTreeWidgetItem*, Address> addresses_;
  std::string outline_;   ///< All that the tree shows, so that it is only rebuilt when that changes.
  QSet<QString> toggled_; ///< The rows that the designer has folded or unfolded.
  bool updating_ = false;
};

} // namespace kakera::ui
