#include "ui/viewport/spot_tool.hpp"

#include "authoring/settings.hpp"
#include "authoring/spots.hpp"
#include "document/edits.hpp"
#include "ui/viewport/picking.hpp"

namespace kakera::ui {
namespace {

using document::DirectionSettings;

/// A stroke makes a mark at least this often, in pixels, however fast the mouse moves.
constexpr float stroke_step = 8;

glm::vec4 spot_at(vec3 place, float radius, const Aabb& box) {
  const vec3 fractions = (place - box.low) / glm::max(box.high - box.low, vec3(1e-9F));
  return {glm::round(fractions * 1e4F) / 1e4F, radius};
}

/// Paint covers the other paint, and the eraser takes both.
void paint(Node& explode, bool is_fine, bool erases, std::span<const ShardHit> hits, const Aabb& box) {
  auto direction = settings_of<DirectionSettings>(explode);
  Spots& own = is_fine ? direction.fine : direction.coarse;
  const vec3 sides = (box.high - box.low) / longest(box.high - box.low);
  for (const ShardHit& hit : hits) {
    const glm::vec4 added = spot_at(hit.place, direction.brush, box);
    const auto distance = [&](const glm::vec4& spot) { return glm::length(vec3(spot - added) * sides); };
    const auto is_touched = [&](const glm::vec4& spot) { return distance(spot) < std::max(added.w, spot.w); };
    std::erase_if(is_fine ? direction.coarse : direction.fine, is_touched);
    // A spot that would add little to one that is there is left out, which keeps the file small.
    const auto covers = [&](const glm::vec4& spot) { return distance(spot) + added.w / 2 < spot.w; };
    if (erases) {
      std::erase_if(own, is_touched);
    } else if (std::ranges::none_of(own, covers)) {
      own.push_back(added);
    }
  }
  authoring::store(direction, explode);
}

} // namespace

bool is_painted(const Parameter& spots) {
  return describes(spots, &DirectionSettings::fine) || describes(spots, &DirectionSettings::coarse);
}

SpotTool::SpotTool(Workspace& workspace) : workspace_(workspace) {
  for (const auto signal : {&Workspace::selection_changed, &Workspace::scene_replaced}) {
    connect(&workspace, signal, this, [this] { choose(nullptr); });
  }
  connect(&workspace, &Workspace::scene_changed, this, [this] {
    if (field_ != nullptr && !(document::declares(node(), *field_) && authoring::applies(*field_, node()))) {
      choose(nullptr);
    }
  });
}

const Node& SpotTool::node() const { return *document::find(workspace_.scene(), workspace_.selection()); }

void SpotTool::choose(const Parameter* field) {
  if (std::exchange(field_, field) == field) {
    return;
  }
  if (field != nullptr) {
    workspace_.playback().set_playing(false);
  }
  Q_EMIT changed();
}

std::optional<std::uint32_t> SpotTool::actor_in(const stage::Player& player) const {
  if (field_ == nullptr) {
    return std::nullopt;
  }
  const Node& actor = workspace_.scene().children[workspace_.selection()[0]];
  const auto index = player.playable().preset.find_actor(
      actor.kind == kinds::debris ? get(actor, &DebrisSettings::source) : actor.name);
  return index && player.instance().shards(*index) != nullptr ? index : std::nullopt;
}

std::vector<std::uint32_t> SpotTool::marked_shards(const Shards& shards) const {
  const bool is_debris = node().kind == kinds::debris;
  return shards_at(is_debris ? get(node(), &DebrisSettings::picked) : get(node(), &DirectionSettings::pinned), shards,
                   is_debris);
}

bool SpotTool::begin_stroke(const Pane& pane, vec2 place, bool erases) {
  const auto actor = actor_in(pane.player);
  const auto hit = actor ? shard_hit(pane.packet, *actor, pane.lens.ray(place)) : std::nullopt;
  if (!hit) {
    return false;
  }
  // A stroke that starts on a picked shard lets shards go.
  erases_ = erases || (!is_painted(*field_) &&
                       std::ranges::count(marked_shards(*pane.player.instance().shards(*actor)), hit->shard) > 0);
  workspace_.begin_drag((is_painted(*field_) ? tr("Paint %1") : tr("Change %1")).arg(field_->presentation->label));
  last_place_ = place;
  mark(pane, {&place, 1});
  return true;
}

void SpotTool::continue_stroke(const Pane& pane, vec2 place) {
  const vec2 from = std::exchange(last_place_, place);
  const int steps = 1 + static_cast<int>(glm::distance(from, place) / stroke_step);
  std::vector<vec2> places;
  for (int step = 1; step <= steps; ++step) {
    places.push_back(glm::mix(from, place, static_cast<float>(step) / static_cast<float>(steps)));
  }
  mark(pane, places);
}

void SpotTool::mark(const Pane& pane, std::span<const vec2> places) {
  const auto actor = actor_in(pane.player);
  if (!actor) {
    return;
  }
  std::vector<ShardHit> hits;
  for (const vec2 place : places) {
    if (const auto hit = shard_hit(pane.packet, *actor, pane.lens.ray(place))) {
      hits.push_back(*hit);
    }
  }
  const Shards& shards = *pane.player.instance().shards(*actor);
  const Aabb box = box_of(shards.mesh);
  if (is_painted(*field_)) {
    workspace_.edit({}, [&](document::Scene& scene) {
      Node changed = node();
      paint(changed, describes(*field_, &DirectionSettings::fine), erases_, hits, box);
      for (const auto member : {&DirectionSettings::fine, &DirectionSettings::coarse}) {
        document::set_value(scene, workspace_.selection(), member, get(changed, member));
      }
    });
    return;
  }
  std::vector<std::uint32_t> marked = marked_shards(shards);
  for (const ShardHit& hit : hits) {
    const bool can_be_marked = node().kind != kinds::debris || !shards.shards[hit.shard].fixed;
    if (erases_) {
      std::erase(marked, hit.shard);
    } else if (can_be_marked && std::ranges::count(marked, hit.shard) == 0) {
      marked.push_back(hit.shard);
    }
  }
  // Every spot moves to its shard's centre, or letting one go could hand its shard to another.
  Spots spots;
  for (const std::uint32_t shard : marked) {
    spots.push_back(spot_at(to_glm(shards.shards[shard].center), 0, box));
  }
  workspace_.set_value(workspace_.selection(), *field_, spots);
}

} // namespace kakera::ui
