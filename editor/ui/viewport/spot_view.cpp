#include "ui/viewport/spot_view.hpp"

#include "authoring/settings.hpp"
#include "authoring/spots.hpp"

namespace kakera::ui {
namespace {

using document::DirectionSettings;

constexpr QColor fine_color{255, 110, 70};
constexpr QColor coarse_color{60, 140, 255};
constexpr Color marked_color = rgba(0xFFB020FF);
constexpr Color fixed_color = rgba(0x585C66FF);

/// Shards with neighbouring numbers get colours that are far apart.
Color plain_color(std::size_t shard) {
  const auto fraction = [shard](double step) { return static_cast<float>(glm::fract(step * shard)); };
  const QColor color = QColor::fromHsvF(0.3F + 0.5F * fraction(0.618), 0.3F, 0.55F + 0.45F * fraction(0.414));
  return {color.redF(), color.greenF(), color.blueF(), 1};
}

bool shows_shards(const Draw& draw, std::uint32_t actor, const Shards& shards) {
  return draw.actor == actor && draw.mesh == &shards.mesh;
}

QString advice(const Parameter& field) {
  if (is_painted(field)) {
    return QObject::tr("Drag on the model to paint. Ctrl+drag erases, and Esc ends.");
  }
  return describes(field, &DirectionSettings::pinned) ? QObject::tr("Click shards to pin or free them. Esc ends.")
                                                      : QObject::tr("Click shards to take or leave them. Esc ends.");
}

} // namespace

PlainShards::PlainShards(const SpotTool& tool, const stage::Player& player, const stage::FramePacket& source)
    : packet_(source) {
  const auto actor = tool.actor_in(player);
  if (!actor) {
    return;
  }
  const Shards& shards = *player.instance().shards(*actor);
  for (const Shard& shard : shards.shards) {
    tints_.push_back(shard.fixed ? fixed_color : plain_color(tints_.size()));
  }
  for (const std::uint32_t shard : tool.marked_shards(shards)) {
    tints_[shard] = marked_color;
  }
  for (Draw draw : source.draws) {
    if (shows_shards(draw, *actor, shards)) {
      draw.material = {.shading = Shading::Lit, .roughness = 0.9F, .double_sided = true};
      draw.depth_write = true;
      draw.tints = tints_;
      draws_.push_back(draw);
    }
  }
  packet_.draws = draws_;
  packet_.scenery.props.clear();
}

void add_spot_marks(const Pane& pane, const SpotTool& tool, Overlay& overlay) {
  const auto actor = tool.actor_in(pane.player);
  const Shards* shards = actor ? pane.player.instance().shards(*actor) : nullptr;
  const auto draw = std::ranges::find_if(
      pane.packet.draws, [&](const Draw& each) { return shards != nullptr && shows_shards(each, *actor, *shards); });
  if (draw == pane.packet.draws.end()) {
    overlay.advice = QObject::tr("There are no shards to show. The model must be shown, and must break.");
    return;
  }
  overlay.advice = advice(*tool.field());
  if (!is_painted(*tool.field())) {
    return;
  }
  const Aabb box = box_of(shards->mesh);
  const mat4x3 first_pose = to_glm(draw->poses[0]);
  const float size = longest(box.high - box.low) * glm::length(first_pose[0]);
  const float middle = pane.lens.depth(moved(first_pose, (box.low + box.high) / 2.0F));
  const auto direction =
      settings_of<DirectionSettings>(*document::find(pane.workspace.scene(), pane.workspace.selection()));
  overlay.brush_radius = direction.brush * size * pane.lens.pixels_per_metre(std::max(middle, 1e-6F));
  for (const auto& [spots, color] : {std::pair(&direction.coarse, coarse_color), {&direction.fine, fine_color}}) {
    // Paint on the far half shows faintly through the model.
    Area near{color};
    Area far{color};
    near.color.setAlpha(120);
    far.color.setAlpha(45);
    for (const glm::vec4 spot : *spots) {
      const vec3 in_model = glm::mix(box.low, box.high, vec3(spot));
      const auto shard = std::ranges::min_element(
          shards->shards, {}, [&](const Shard& each) { return glm::distance(to_glm(each.center), in_model); });
      const vec3 place = moved(to_glm(draw->poses[shard - shards->shards.begin()]), in_model);
      if (const float depth = pane.lens.depth(place); depth > 0) {
        const float radius = spot.w * size;
        (depth < middle + radius ? near : far)
            .discs.emplace_back(pane.lens.pixel(place), radius * pane.lens.pixels_per_metre(depth));
      }
    }
    overlay.areas.insert(overlay.areas.end(), {far, near});
  }
}

} // namespace kakera::ui
