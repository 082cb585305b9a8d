#pragma once

#include "ui/inspector/row.hpp"

#include <QSet>

class QLineEdit;
class QScrollArea;

namespace kakera::ui {

/// The row that the widget is, or is in. It is null for any other widget, and for none.
Row* row_holding(QWidget* widget);

/// The selected node's parameters, made from its kind's tables.
class Inspector : public QWidget {
public:
  Inspector(Workspace& workspace, SpotTool& spot_tool,
            std::function<void(const Address&, const Parameter&)> choose_file);

  /// Selects the node, and unfolds and scrolls to the field.
  void reveal(const document::Field& field);
  /// Gives the keyboard to the search for fields.
  void start_search();
  QSize sizeHint() const override { return {326, 600}; }

protected:
  /// Tab goes through the fields in the order in which they are shown, and then round again.
  bool focusNextPrevChild(bool next) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Group {
    QToolButton* heading = nullptr;
    QToolButton* more = nullptr;
    std::vector<Row*> rows;
  };

  /// The keys click the first shown of those buttons, in the row that has the focus.
  void add_row_shortcut(QKeyCombination keys, const QStringList& buttons);
  void rebuild(const Node& node);
  Group& add_group(const QString& title, QLayout& layout);
  void refresh();
  void refresh_rows(const Node& node, const std::map<std::string, QString>& problems);
  QString report(const Node& node) const;

  Workspace& workspace_;
  SpotTool& spot_tool_;
  std::function<void(const Address&, const Parameter&)> choose_file_;
  QLabel* icon_;
  QLabel* title_;
  QLabel* kind_;
  QLineEdit* search_;
  QScrollArea* scroller_;
  QLabel* report_ = nullptr;
  std::vector<Group> groups_;
  std::pair<Address, std::string> built_for_;
  QSet<QString> folded_;
};

} // namespace kakera::ui
