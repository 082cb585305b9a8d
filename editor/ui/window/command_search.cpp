#include "ui/window/command_search.hpp"

#include "ui/theme.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QShortcut>
#include <QTreeWidget>

namespace kakera::ui {
namespace {

void list_commands(const QList<QAction*>& actions, const QString& menu, QTreeWidget& list) {
  for (QAction* action : actions) {
    if (action->menu() != nullptr) {
      Q_EMIT action->menu()->aboutToShow();
      list_commands(action->menu()->actions(), menu + action->iconText() + " › ", list);
    } else if (!action->isSeparator() && action->isVisible()) {
      auto* item = new QTreeWidgetItem(
          &list, {menu + action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
      item->setData(0, Qt::UserRole, QVariant::fromValue(action));
      item->setToolTip(0, action->toolTip());
      item->setForeground(1, theme::muted);
      item->setDisabled(!action->isEnabled());
    }
  }
}

void narrow(QTreeWidget& list, const QString& typed) {
  list.setCurrentItem(nullptr);
  for (int row = 0; row < list.topLevelItemCount(); ++row) {
    QTreeWidgetItem* item = list.topLevelItem(row);
    item->setHidden(!std::ranges::all_of(
        typed.split(' '), [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
    if (list.currentItem() == nullptr && !item->isHidden() && !item->isDisabled()) {
      list.setCurrentItem(item);
    }
  }
}

} // namespace

void search_commands(QMenuBar& menus) {
  QDialog dialog(menus.window());
  dialog.setWindowTitle(QObject::tr("Commands and Shortcuts"));
  dialog.resize(480, 440);
  auto* line = new QLineEdit;
  line->setPlaceholderText(QObject::tr("Type to find a command"));
  auto* list = new QTreeWidget;
  list->setColumnCount(2);
  list->setHeaderHidden(true);
  list->setRootIsDecorated(false);
  list->setFocusPolicy(Qt::NoFocus);
  list->header()->resizeSection(0, 320);
  list_commands(menus.actions(), {}, *list);
  narrow(*list, {});
  auto* layout = new QVBoxLayout(&dialog);
  layout->addWidget(line);
  layout->addWidget(list);

  QObject::connect(line, &QLineEdit::textChanged, [list](const QString& typed) { narrow(*list, typed); });
  QObject::connect(line, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
  QObject::connect(list, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
  for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down}) {
    QObject::connect(new QShortcut(key, &dialog), &QShortcut::activated, [list, key] {
      if (QTreeWidgetItem* next =
              key == Qt::Key_Up ? list->itemAbove(list->currentItem()) : list->itemBelow(list->currentItem())) {
        list->setCurrentItem(next);
      }
    });
  }
  if (dialog.exec() == QDialog::Accepted && list->currentItem() != nullptr) {
    list->currentItem()->data(0, Qt::UserRole).value<QAction*>()->trigger();
  }
}

} // namespace kakera::ui
