#pragma once

#include "ui/viewport/overlay.hpp"

namespace kakera::ui {

/// Whether a field of spots is painted with the brush. Any other has a spot for each shard that is picked.
bool is_painted(const Parameter& spots);

/// Edits one field of spots of the selected node, with the mouse in the viewport. The inspector turns it on.
class SpotTool : public QObject {
  Q_OBJECT

public:
  explicit SpotTool(Workspace& workspace);

  /// It is null while the tool is off.
  const Parameter* field() const { return field_; }
  /// Null turns the tool off, and so does another selection.
  void choose(const Parameter* field);

  /// The index of the actor whose shards the field is about, if the player has it.
  std::optional<std::uint32_t> actor_in(const stage::Player& player) const;
  /// The shards that the field's spots stand for, or for a painted field those that are pinned.
  std::vector<std::uint32_t> marked_shards(const Shards& shards) const;

  /// Starts an undo step and makes its first mark. Returns false, and does nothing, where the pane shows no shard.
  bool begin_stroke(const Pane& pane, vec2 place, bool erases);
  void continue_stroke(const Pane& pane, vec2 place);

Q_SIGNALS:
  void changed();

private:
  const Node& node() const;
  void mark(const Pane& pane, std::span<const vec2> places);

  Workspace& workspace_;
  const Parameter* field_ = nullptr;
  vec2 last_place_{0};
  bool erases_ = false;
};

} // namespace kakera::ui
