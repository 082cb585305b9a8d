#pragma once

#include "document/common_fields.hpp"
#include "ui/theme.hpp"
#include "workspace/text.hpp"
#include "workspace/workspace.hpp"

#include <QAction>
#include <QLabel>
#include <QLocale>
#include <QToolButton>

// Small widgets and names that every panel uses.
namespace kakera::ui {

using document::Address;
using document::is_enabled;
using workspace::path_text;
using workspace::to_path;
using workspace::to_qt;
using workspace::Workspace;

/// Shows its text as it is, whatever markup it holds. `style` names a rule of resources/theme.qss.
inline QLabel* plain_label(const QString& text, const char* style = "") {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setObjectName(style);
  label->setText(text);
  return label;
}

/// Escapes text for a menu or a button, where an ampersand would mark a shortcut.
inline QString literal(QString text) { return text.replace('&', "&&"); }

inline QToolButton* icon_button(const char* icon, const QString& tip) {
  auto* button = new QToolButton;
  button->setObjectName(icon);
  button->setIcon(theme::icon(icon));
  button->setToolTip(theme::tooltip({}, tip));
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

/// Its text names it for the command search and the tests. It calls `run` with whether it is checked.
inline QAction* make_action(QObject* owner, const QString& text, const QKeySequence& keys, const QString& help,
                            const std::function<void(bool)>& run, const char* icon = nullptr) {
  auto* action = new QAction(icon != nullptr ? theme::icon(icon) : QIcon(), text, owner);
  action->setObjectName(action->iconText());
  action->setShortcut(keys);
  action->setStatusTip(help);
  const QString shortcut = keys.isEmpty() ? "" : "  (" + keys.toString(QKeySequence::NativeText) + ")";
  action->setToolTip(theme::tooltip(action->iconText() + shortcut, help));
  QObject::connect(action, &QAction::triggered, owner, run);
  return action;
}

inline QAction* checkable(QAction* action, bool checked = false) {
  action->setCheckable(true);
  action->setChecked(checked);
  action->setIconVisibleInMenu(false);
  return action;
}

inline QString node_title(const Node& node) {
  return to_qt(node.name.empty() ? document::kind_of(node).label : node.name);
}

/// Each kind of effect has one, in the outliner and on the timeline.
inline QColor kind_color(std::string_view kind) {
  static const std::map<std::string_view, QRgb> colors{
      {kinds::screen_shatter, 0x7FB2FF}, {kinds::glass_explode, 0x5CD6D0},
      {kinds::ui_flight, 0xF0C060},      {kinds::spin, 0x9CD070},
      {kinds::quantize, 0xC49AF5},       {kinds::uv_scroll, 0x6CC0E0},
      {kinds::bulge, 0xF09A78},          {kinds::fade, 0xB0B8C8},
      {kinds::event, 0xF08CB0},          {kinds::sprite_shatter, 0x5CD6D0},
      {kinds::shake, 0xE8A060},          {kinds::punch, 0xE8A060},
      {kinds::camera_shake, 0xF2777A},   {kinds::hit_stop, 0xF2777A},
      {kinds::sound, 0x78D8A0},          {kinds::take, 0x78D8A0}};
  const auto found = colors.find(kind);
  return found == colors.end() ? theme::muted.lighter(115) : QColor(found->second);
}

} // namespace kakera::ui
