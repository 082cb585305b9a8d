#include "ui/window/edit_commands.hpp"

#include "authoring/settings.hpp"
#include "document/edits.hpp"
#include "document/paste.hpp"
#include "stage/subject.hpp"
#include "ui/inspector/editors.hpp"
#include "workspace/hits.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QUndoStack>

namespace kakera::ui {

using document::Scene;

namespace {

/// The clipboard holds the copied node as text, and under this type the scene that it came from.
constexpr const char* origin_type = "application/x-kakera-scene";

Address add_at_playhead(Workspace& workspace, Scene& scene, const Address& parent, std::string_view kind) {
  if (kind == kinds::hit) {
    return workspace::add_hit_at_playhead(workspace, scene, parent);
  }
  Address added = document::add_new(scene, parent, kind);
  if (document::is_effect(*document::find(scene, added))) {
    const double now = workspace.playback().time();
    const Time clocks = workspace.player() != nullptr ? workspace.player()->clocks(now) : Time{now, now};
    const double start = on(get(scene.children[added[0]], &ActorSettings::clock), clocks);
    // Rounding down keeps the start at or before the playhead, so that the effect shows at once.
    document::set_value(scene, added, &Timing::start,
                        std::min(std::floor(start * 1e3 + 1e-6) / 1e3, parameter_of(&Timing::start).high));
  }
  return added;
}

} // namespace

EditCommands::EditCommands(Workspace& workspace, QMenu& edit, QMenu& add, const std::function<void()>& rename,
                           std::function<void(const QString&)> tell)
    : workspace_(workspace), add_(add), tell_(std::move(tell)) {
  QAction* undo = workspace.history().createUndoAction(this);
  QAction* redo = workspace.history().createRedoAction(this);
  undo->setShortcut(QKeySequence::Undo);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});

  const auto change = [this](const QString& label, const std::function<Address(Scene&, const Address&)>& run) {
    return [this, label, run](bool) {
      workspace_.edit_and_select(label, [&](Scene& scene) { return run(scene, workspace_.selection()); });
    };
  };
  const auto copy = [this](bool) {
    auto* data = new QMimeData;
    data->setText(to_qt(document::node_text(*document::find(workspace_.scene(), workspace_.selection()))));
    data->setData(origin_type, QByteArray::fromStdString(document::node_text(workspace_.scene())));
    QGuiApplication::clipboard()->setMimeData(data);
  };
  const auto remove = change(tr("Delete"), [](Scene& scene, const Address& address) {
    document::remove(scene, address);
    return Address(address.begin(), address.end() - 1);
  });
  const auto reorder = [&](int steps) {
    return change(tr("Reorder"),
                  [steps](Scene& scene, const Address& at) { return document::reorder(scene, at, steps); });
  };
  on_selection_ = {make_action(this, tr("Cut"), QKeySequence::Cut, {},
                               [copy, remove](bool) {
                                 copy(false);
                                 remove(false);
                               }),
                   make_action(this, tr("Copy"), QKeySequence::Copy, tr("It can be pasted into another scene."), copy),
                   make_action(this, tr("Duplicate"), Qt::CTRL | Qt::Key_D, {},
                               change(tr("Duplicate"), document::duplicate), "duplicate"),
                   make_action(this, tr("Rename"), Qt::Key_F2, {}, [rename](bool) { rename(); }),
                   make_action(this, tr("Delete"), QKeySequence::Delete, {}, remove, "delete"),
                   make_action(this, tr("Move Up"), Qt::CTRL | Qt::Key_Up, {}, reorder(-1)),
                   make_action(this, tr("Move Down"), Qt::CTRL | Qt::Key_Down, {}, reorder(1))};
  paste_ = make_action(this, tr("Paste"), QKeySequence::Paste, tr("An effect goes to the selected actor."),
                       [this](bool) { paste(); });
  next_seed_ = make_action(
      this, tr("Try the Next Seed"), Qt::Key_N, tr("The same settings, with other random numbers."),
      [this](bool) {
        workspace_.set_value({}, &RootSettings::seed,
                             (get(workspace_.scene(), &RootSettings::seed) + 1) % 2'000'000'000);
      },
      "dice");

  edit.addActions({undo, redo});
  edit.addSeparator();
  edit.addActions(on_selection_);
  edit.insertAction(on_selection_[2], paste_);
  edit.addSeparator();
  edit.addAction(next_seed_);
  fill_add_menu();
  connect(&workspace, &Workspace::scene_changed, this, &EditCommands::refresh);
  connect(&workspace, &Workspace::selection_changed, this, &EditCommands::refresh);
  refresh();
}

void EditCommands::fill_add_menu() {
  const auto list_of = [](std::string_view kind) { return document::scene_grammar()[kind].list.key; };
  for (const std::string_view list : {effect_list.key, list_of(kinds::hit), list_of(kinds::take), actor_list.key,
                                      list_of(kinds::anchor), list_of(kinds::point), list_of(kinds::prop)}) {
    if (list == actor_list.key || list == list_of(kinds::anchor)) {
      add_.addSeparator();
    }
    for (const Kind& kind : document::scene_grammar().kinds) {
      if (kind.list.key == list) {
        QAction* action = make_action(this, to_qt(kind.label), {}, to_qt(kind.help), [this, &kind](bool) {
          workspace_.edit_and_select(tr("Add %1").arg(to_qt(kind.label)), [&](Scene& scene) {
            return add_at_playhead(workspace_, scene, *parent_for(kind), kind.name);
          });
        });
        action->setIcon(theme::icon(to_qt(kind.name), kind_color(kind.name)));
        add_.addAction(adders_.emplace_back(action, &kind).first);
      }
    }
  }
  add_.setToolTipsVisible(true);
}

std::size_t EditCommands::actor_in_use() const {
  const Scene& scene = workspace_.scene();
  const Address& selection = workspace_.selection();
  const bool in_actor = !selection.empty() && document::is_actor(scene.children[selection[0]]);
  return in_actor ? selection[0] : document::main_effect(scene).value_or(Address{0})[0];
}

std::optional<Address> EditCommands::parent_for(const Kind& kind) const {
  const Scene& scene = workspace_.scene();
  const Address actor{actor_in_use()};
  const auto& effects = scene.children[actor[0]].children;
  const auto explode =
      static_cast<std::size_t>(std::ranges::find(effects, kinds::glass_explode, &Node::kind) - effects.begin());
  Address effect = workspace_.selection();
  effect.resize(std::min<std::size_t>(effect.size(), 2));
  for (const Address& parent : {actor, Address{actor[0], explode}, effect, Address(), document::stage_address(scene)}) {
    if (std::ranges::count(document::addable_kinds(scene, parent), &kind) > 0) {
      return parent;
    }
  }
  return std::nullopt;
}

void EditCommands::paste() {
  QStringList notes;
  const bool pasted = workspace_.edit_and_select(tr("Paste"), [&](Scene& scene) {
    Node node = document::parse_node(QGuiApplication::clipboard()->text().toStdString());
    const QByteArray origin = QGuiApplication::clipboard()->mimeData()->data(origin_type);
    // With no room for it, the actor either gives up its own effect of that kind, or gives the reason.
    const Address parent = parent_for(document::kind_of(node)).value_or(Address{actor_in_use()});
    const document::Pasted result =
        document::paste(scene, parent, std::move(node),
                        origin.isEmpty() ? document::empty_scene() : document::parse_node(origin.toStdString()));
    std::ranges::transform(result.notes, std::back_inserter(notes), to_qt);
    return result.address;
  });
  if (pasted && !notes.isEmpty()) {
    tell_(notes.join(' '));
  }
}

void EditCommands::refresh() {
  const Node& node = *document::find(workspace_.scene(), workspace_.selection());
  for (QAction* action : on_selection_) {
    action->setEnabled(!node.name.empty() && !document::is_from_model_file(node));
  }
  for (const auto& [action, kind] : adders_) {
    action->setEnabled(parent_for(*kind).has_value());
  }
}

void EditCommands::show_context_menu(QWidget* parent) {
  const Address address = workspace_.selection();
  const Node node = *document::find(workspace_.scene(), address);
  QMenu menu(parent);
  menu.addMenu(&add_);
  if (document::is_effect(node)) {
    QMenu* cues = menu.addMenu(tr("Start After"));
    auto names = document::candidates(workspace_.scene(), address, Role::Cue);
    names.insert(names.begin(), "");
    for (const std::string& cue : names) {
      checkable(cues->addAction(cue.empty() ? tr("The beginning") : literal(to_qt(cue)),
                                [this, address, cue] { workspace_.set_value(address, &Timing::after, cue); }),
                cue == get(node, &Timing::after));
    }
  }
  if (node.kind == kinds::model) {
    menu.addAction(tr("List Materials and Parts"), [this, address] {
      workspace_.edit(tr("List Materials and Parts"), [&](Scene& scene) {
        if (const importer::Model* model = model_of(workspace_, *document::find(scene, address))) {
          stage::list_materials(*document::find(scene, address), *model);
        }
      });
    });
  }
  menu.addSeparator();
  menu.addActions(on_selection_);
  menu.insertAction(on_selection_[2], paste_);
  menu.exec(QCursor::pos());
}

} // namespace kakera::ui
