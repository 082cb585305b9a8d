#include "effects/explode.hpp"

namespace kakera {
namespace {

/// Each copy is one of another actor's shards. Its rotation is the turn since the break.
class Debris : public Figure {
public:
  Debris(const Node& node, Actor& actor, Actor& source, Workshop& workshop)
      : settings_(settings_of<DebrisSettings>(node)), actor_(actor), source_(source), explosion_(explosion_of(source)) {
    if (explosion_ == nullptr || explosion_->spare_shards() == 0 || !actor.settings.enabled) {
      return;
    }
    for (std::uint32_t copy = 0; copy < actor.copies(); ++copy) {
      shards_.push_back(explosion_->take_shard(actor, copy));
    }
    for (std::size_t layer = 0; layer < all_layers.size(); ++layer) {
      painters_.push_back(explosion_->make_painter(workshop));
    }
    if (settings_.become_sprite) {
      sprites_.emplace(node, actor, workshop);
      slate_ = workshop.reserve({.draws = 0, .copies = actor.copies()});
    }
  }

  float size(const Copy& copy) const override {
    if (sprites_ || shards_.empty()) {
      return sprites_ ? sprites_->height() : 0;
    }
    return 2 * explosion_->rubble()->lies[shards_[copy.index]].radius * longest(explosion_->broken_pose().scale);
  }

  void place(Copy& copy, const Situation& situation) const override {
    copy.placed = !shards_.empty() && source_.has_broken();
    if (copy.placed) {
      const Placing placing = explosion_->placing(shards_[copy.index], source_.own_time(0, situation.time));
      copy.pose = {placing.position, placing.turn};
    }
    // Until it departs, its source draws it.
    copy.shown = false;
  }

  std::optional<vec3> was_at(const Copy& copy, double time, const Situation& situation) const override {
    if (source_.settings.clock != actor_.settings.clock) {
      return copy.pose.position;
    }
    return explosion_->placing(shards_[copy.index], source_.own_time(0, situation.time) - (copy.exact_time - time))
        .position;
  }

  void draw(Canvas& canvas, std::span<const Copy> copies) const override {
    if (shards_.empty() || canvas.situation->inspection.exploded > 0) {
      return;
    }
    const Copy look = source_.evaluate(0, canvas.situation->time, *canvas.situation, nullptr);
    for (const Layer layer : all_layers) {
      draw_shards(canvas, layer, copies, look);
    }
    if (sprites_) {
      std::vector<Copy>& pictures = canvas.slates[slate_].copies;
      for (const Copy& copy : copies) {
        Copy& picture = pictures[copy.index] = copy;
        picture.pose.rotation = no_rotation;
        picture.pose.scale *= changed(copy);
        face_camera(picture, canvas.lens);
      }
      sprites_->draw(canvas, pictures);
    }
  }

private:
  float changed(const Copy& copy) const {
    return sprites_ ? smooth(progress(copy.exact_time - actor_.departure(), settings_.change_time)) : 0;
  }

  void draw_shards(Canvas& canvas, Layer layer, std::span<const Copy> copies, const Copy& look) const {
    const ShardPainter& painter = painters_[static_cast<std::size_t>(layer)];
    Slate& slate = painter.slate(canvas);
    std::fill(slate.numbers.begin(), slate.numbers.end(), -1.0F);
    std::fill(slate.poses.begin(), slate.poses.end(), collapsed);
    bool any = false;
    for (const Copy& copy : copies) {
      if (copy.layer == layer && copy.visible() && changed(copy) < 1) {
        const std::uint32_t shard = shards_[copy.index];
        slate.placings[shard] = {copy.pose.position, copy.pose.rotation};
        const mat4x3 world =
            explosion_->shard_matrix(shard, slate.placings[shard], copy.pose.scale * (1 - changed(copy)));
        slate.poses[shard] = plain(canvas.drawn_matrix(copy, world));
        slate.solid_poses[shard] = plain(solid_matrix(copy, world));
        slate.tints[shard] = copy.tint * source_.settings.tint;
        slate.numbers[shard] = 1;
        any = true;
      }
    }
    if (any) {
      painter.paint(canvas, layer, look, true);
    }
  }

  DebrisSettings settings_;
  const Actor& actor_;
  const Actor& source_;
  Explosion* explosion_;
  std::vector<std::uint32_t> shards_; ///< By copy. Empty when there were none to take.
  std::vector<ShardPainter> painters_;
  std::optional<Sprites> sprites_;
  std::size_t slate_ = 0;
};

} // namespace

std::uint32_t debris_count(const DebrisSettings& settings, const Actor& source) {
  const Explosion* explosion = explosion_of(source);
  const std::uint32_t spare = explosion != nullptr ? explosion->spare_shards() : 0;
  return glm::max(settings.all ? spare : glm::min(spare, static_cast<std::uint32_t>(settings.copies)), 1U);
}

std::unique_ptr<Figure> make_debris(const Node& node, Actor& actor, Actor& source, Workshop& workshop) {
  return std::make_unique<Debris>(node, actor, source, workshop);
}

} // namespace kakera
