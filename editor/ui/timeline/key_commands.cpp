#include "ui/timeline/key_commands.hpp"

#include "ui/timeline/easing_popup.hpp"
#include "workspace/keys.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>

namespace kakera::ui {
namespace {

/// Keys take the clipboard, so that whatever was copied last is what gets pasted.
struct CopiedKeys : QMimeData {
  std::vector<workspace::FieldKeys> fields;
};

const CopiedKeys* copied_keys() { return dynamic_cast<const CopiedKeys*>(QGuiApplication::clipboard()->mimeData()); }

} // namespace

void KeyCommands::keep_within(std::span<const Lane> lanes) {
  std::erase_if(selection, [&](const workspace::KeyPlace& key) {
    return std::ranges::none_of(lanes, [&](const Lane& lane) {
      return lane.address == key.address && lane.track.field == key.field && key.index < lane.keys.size();
    });
  });
}

void KeyCommands::copy() {
  auto* data = new CopiedKeys;
  data->fields = workspace::copy_keys(workspace_, selection);
  QGuiApplication::clipboard()->setMimeData(data);
}

void KeyCommands::paste() {
  if (const CopiedKeys* copied = copied_keys()) {
    workspace_.playback().set_playing(false);
    selection = workspace::paste_keys(workspace_, copied->fields);
  }
}

void KeyCommands::remove() { workspace::delete_keys(workspace_, std::exchange(selection, {})); }

std::function<void()> KeyCommands::command_for(const QKeyEvent& event) {
  if (event.matches(QKeySequence::Paste) && copied_keys() != nullptr) {
    return [this] { paste(); };
  }
  if (selection.empty()) {
    return {};
  }
  if (event.matches(QKeySequence::Delete) || event.key() == Qt::Key_Backspace) {
    return [this] { remove(); };
  }
  if (event.matches(QKeySequence::Copy) || event.matches(QKeySequence::Cut)) {
    return [this, cuts = event.matches(QKeySequence::Cut)] {
      copy();
      if (cuts) {
        remove();
      }
    };
  }
  if (event.key() == Qt::Key_Escape) {
    return [this] { selection.clear(); };
  }
  return {};
}

void KeyCommands::add_easings(QMenu& menu) {
  for (const auto& [easing, label] : named_easings()) {
    menu.addAction(label, [this, chosen = easing] {
      selection = workspace::change_keys(
          workspace_, QObject::tr("Change Easing"), workspace_.scene(), selection,
          [chosen](TrackKey& key, const workspace::KeyClock& /*clock*/) { key = {key.time, key.value, chosen}; });
    });
  }
}

void KeyCommands::add_cues(QMenu& menu, const Lane& lane) {
  const auto add = [&](const QString& label, const std::string& cue) {
    checkable(menu.addAction(label, [this, lane, cue] { count_keys_from(workspace_, lane.address, lane.track, cue); }),
              cue == lane.track.after);
  };
  add(QObject::tr("The beginning"), "");
  const auto& actors = workspace_.scene().children;
  const auto is_reaction = [](const Node& actor) { return !get(actor, &ReactionSettings::on).empty(); };
  const Node& own = actors[lane.address[0]];
  for (const authoring::Span& span : workspace_.player()->spans()) {
    const auto other = std::ranges::find(actors, span.actor, &Node::name);
    // A reaction's times are its own, so it shares no cues.
    if (other != actors.end() && (&*other == &own || !(is_reaction(own) || is_reaction(*other)))) {
      for (const authoring::CueTime& cue : span.cues) {
        const std::string name = span.actor + "." + span.effect + "." + cue.name;
        add(literal(to_qt(name)), name);
      }
    }
  }
}

void KeyCommands::fill_menu(QMenu& menu, const Lane& lane) {
  if (workspace::has_tracks(*document::find(workspace_.scene(), lane.address)) && workspace_.player() != nullptr) {
    QMenu* easings = menu.addMenu(QObject::tr("Easing"));
    add_easings(*easings);
    easings->setEnabled(!selection.empty());
    add_cues(*menu.addMenu(QObject::tr("Count From")), lane);
    menu.addSeparator();
  }
  menu.addAction(QObject::tr("Copy Keys"), [this] { copy(); })->setEnabled(!selection.empty());
  menu.addAction(QObject::tr("Paste Keys"), [this] { paste(); })->setEnabled(copied_keys() != nullptr);
  menu.addAction(QObject::tr("Delete Keys"), [this] { remove(); })->setEnabled(!selection.empty());
}

} // namespace kakera::ui
