#include "workspace/workspace.hpp"

#include "document/common_fields.hpp"
#include "document/edits.hpp"
#include "platform/error.hpp"
#include "workspace/key_clock.hpp"
#include "workspace/keys.hpp"
#include "workspace/preview.hpp"
#include "workspace/text.hpp"

#include <QUndoStack>

#include <algorithm>
#include <set>

namespace kakera::workspace {
namespace {

using document::Address;
using document::Scene;

struct Snapshot {
  std::shared_ptr<const Scene> scene;
  Address selection;
};

/// Each step holds a whole scene, so the oldest are forgotten.
constexpr int undo_steps = 500;

class UndoStep : public QUndoCommand {
public:
  using Restore = std::function<void(const Snapshot&)>;
  UndoStep(const QString& label, Snapshot before, Snapshot after, Restore restore)
      : QUndoCommand(label), before_(std::move(before)), after_(std::move(after)), restore_(std::move(restore)) {}

  void undo() override { restore_(before_); }
  void redo() override { restore_(after_); }

private:
  Snapshot before_;
  Snapshot after_;
  Restore restore_;
};

/// Where an edit left a node or, if it has gone, the nearest node above it.
Address track_address(const Scene& before, const Scene& after, const Address& address) {
  Address found;
  const Node* old_parent = &before;
  const Node* parent = &after;
  for (const std::size_t index : address) {
    const Node& old = old_parent->children[index];
    const auto& children = parent->children;
    auto match =
        std::ranges::find_if(children, [&](const Node& n) { return n.kind == old.kind && n.name == old.name; });
    if (match == children.end()) {
      const bool renamed = children.size() == old_parent->children.size() && children[index].kind == old.kind;
      if (!renamed) {
        break;
      }
      match = children.begin() + static_cast<std::ptrdiff_t>(index);
    }
    found.push_back(match - children.begin());
    old_parent = &old;
    parent = &*match;
  }
  return found;
}

void mute_beside_solos(Node& node, Address& address, const std::set<Address>& solos) {
  const auto leads_to_solo = [&] {
    const auto next = solos.lower_bound(address);
    return next != solos.end() && std::ranges::mismatch(address, *next).in1 == address.end();
  };
  const bool holds_solo = std::ranges::any_of(solos, [&](const Address& solo) {
    return solo.size() > address.size() && std::equal(address.begin(), address.end(), solo.begin());
  });
  for (std::size_t index = 0; holds_solo && index < node.children.size(); ++index) {
    Node& child = node.children[index];
    address.push_back(index);
    if (leads_to_solo()) {
      mute_beside_solos(child, address, solos);
    } else {
      document::set_enabled(child, false);
    }
    address.pop_back();
  }
}

QString change_label(const Parameter& parameter) {
  return Workspace::tr("Change %1").arg(to_qt(parameter.presentation->label));
}

} // namespace

struct Workspace::State {
  struct Drag {
    QString label;
    Snapshot start;
  };

  explicit State(Workspace& owner) : self(owner) {}

  void request_bake() {
    auto scene = now.scene;
    if (!solos.empty()) {
      Scene muted = *scene;
      Address root;
      mute_beside_solos(muted, root, solos);
      scene = std::make_shared<const Scene>(std::move(muted));
    }
    preview.request(std::move(scene), drag.has_value());
  }

  void apply(Snapshot next) {
    const Snapshot old = std::exchange(now, std::move(next));
    if (old.scene != now.scene) {
      std::set<Address> tracked;
      for (const Address& solo : solos) {
        if (Address found = track_address(*old.scene, *now.scene, solo); found.size() == solo.size()) {
          tracked.insert(std::move(found));
        }
      }
      solos = std::move(tracked);
      request_bake();
      emit self.scene_changed();
    }
    if (old.selection != now.selection) {
      emit self.selection_changed();
    }
  }

  void record(const QString& label, Snapshot before, Snapshot after) {
    history.push(new UndoStep(label, std::move(before), std::move(after), [this](const Snapshot& snapshot) {
      drag.reset();
      apply(snapshot);
    }));
  }

  Workspace& self;
  Snapshot now{std::make_shared<const Scene>(document::empty_scene()), {}};
  std::optional<Drag> drag;
  std::set<Address> solos;
  bool auto_key = false;
  QUndoStack history;
  Playback playback;
  importer::Library library;
  Preview preview{library};
};

Workspace::Workspace(QObject* parent) : QObject(parent), state_(std::make_unique<State>(*this)) {
  state_->history.setUndoLimit(undo_steps);
  connect(&state_->preview, &Preview::baked_changed, this, [this] {
    playback().set_duration(player() != nullptr ? player()->duration() : 0);
    emit baked_changed();
  });
  connect(&state_->preview, &Preview::progress, this, &Workspace::bake_progress);
  connect(&state_->preview, &Preview::failed, this, &Workspace::failed);
}

Workspace::~Workspace() = default;

const Scene& Workspace::scene() const { return *state_->now.scene; }

void Workspace::reset(Scene scene) {
  Address selection = document::main_effect(scene).value_or(Address());
  state_->drag.reset();
  state_->solos.clear();
  state_->now = {std::make_shared<const Scene>(std::move(scene)), std::move(selection)};
  state_->history.clear();
  state_->preview.start_over();
  state_->request_bake();
  emit scene_replaced();
  emit scene_changed();
  emit selection_changed();
  emit solo_changed();
  playback().set_loop_range({});
  playback().seek(0);
}

bool Workspace::edit(const QString& label, const Change& change) {
  return edit_and_select(label, [&](Scene& changed) {
    change(changed);
    return track_address(scene(), changed, selection());
  });
}

bool Workspace::edit_and_select(const QString& label, const std::function<Address(Scene&)>& change) {
  Scene changed = scene();
  Address selected;
  try {
    selected = change(changed);
  } catch (const Error& error) {
    emit failed(to_qt(error.what()));
    return false;
  }
  if (changed == scene()) {
    select(selected);
    return true;
  }
  if (document::find(changed, selected) == nullptr) {
    selected.clear();
  }
  Snapshot next{std::make_shared<const Scene>(std::move(changed)), std::move(selected)};
  if (dragging()) {
    state_->apply(std::move(next));
  } else {
    state_->record(label, state_->now, std::move(next));
  }
  return true;
}

bool Workspace::set_value(const Address& address, const Parameter& parameter, const Value& value) {
  return edit(change_label(parameter),
              [&](Scene& changed) { document::set_value(changed, address, parameter, value); });
}

bool Workspace::set_value_at_playhead(const Address& address, const Parameter& parameter, const Value& value) {
  const Node* node = document::find(scene(), address);
  if (node == nullptr || !document::declares(*node, parameter) || !can_key(*node, parameter)) {
    return set_value(address, parameter, value);
  }
  const bool is_first = track_of(*node, parameter).keys.empty();
  if (is_first && !(state_->auto_key && has_tracks(*node))) {
    return set_value(address, parameter, value);
  }
  // A drag under a moving playhead would leave a key on every frame.
  playback().set_playing(false);
  const double time = playhead_for(*this, address, parameter);
  return edit(change_label(parameter), [&](Scene& changed) {
    // One key alone would change the value at all times, and nothing would move.
    if (is_first && time > 0) {
      set_key(changed, address, parameter, 0, document::value_of(*node, parameter));
    }
    set_key(changed, address, parameter, time, value);
  });
}

void Workspace::set_auto_key(bool on) { state_->auto_key = on; }

void Workspace::toggle_enabled(const Address& address) {
  const Node* node = document::find(scene(), address);
  if (const Parameter* enabled = node != nullptr ? document::enabled_parameter(*node) : nullptr) {
    set_value(address, *enabled, !document::is_enabled(*node));
  }
}

void Workspace::begin_drag(const QString& label) {
  end_drag();
  state_->drag = State::Drag{label, state_->now};
}

void Workspace::end_drag() {
  const auto drag = std::exchange(state_->drag, std::nullopt);
  if (drag && *drag->start.scene != scene()) {
    state_->record(drag->label, drag->start, state_->now);
  }
  if (drag && state_->preview.outdated()) {
    state_->request_bake();
  }
}

void Workspace::cancel_drag() {
  if (const auto drag = std::exchange(state_->drag, std::nullopt)) {
    state_->apply(drag->start);
  }
}

bool Workspace::dragging() const { return state_->drag.has_value(); }
QUndoStack& Workspace::history() { return state_->history; }
const Address& Workspace::selection() const { return state_->now.selection; }

void Workspace::select(const Address& address) {
  if (document::find(scene(), address) != nullptr) {
    state_->apply({state_->now.scene, address});
  }
}

Playback& Workspace::playback() { return state_->playback; }
bool Workspace::is_solo(const Address& address) const { return state_->solos.contains(address); }

void Workspace::set_solo(const Address& address, bool solo) {
  const Node* node = document::find(scene(), address);
  if (node == nullptr || document::enabled_parameter(*node) == nullptr || solo == is_solo(address)) {
    return;
  }
  if (solo) {
    state_->solos.insert(address);
  } else {
    state_->solos.erase(address);
  }
  state_->request_bake();
  emit solo_changed();
}

const bake::Baked& Workspace::baked() const { return state_->preview.baked(); }
stage::Player* Workspace::player() { return state_->preview.player(); }
bool Workspace::settled() const { return state_->preview.settled(); }
Preview& Workspace::preview() { return state_->preview; }
importer::Library& Workspace::library() { return state_->library; }

} // namespace kakera::workspace
