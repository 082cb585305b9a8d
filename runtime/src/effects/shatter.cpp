#include "effects/shatter_motion.hpp"
#include "effects/sheet.hpp"

namespace kakera {
namespace {

constexpr std::size_t most_growing_cracks = 1024;
/// Where a piece's normal must point to glint, and where its light comes from.
constexpr vec3 glint_normal(-0.36F, 0.40F, 0.843F);

const Prisms* nearest_pattern(const ActorAssets& assets, float aspect) {
  const Prisms* nearest = nullptr;
  const auto mismatch = [aspect](const Prisms& each) { return std::abs(std::log(each.aspect / aspect)); };
  for (const Prisms& pattern : assets.patterns) {
    nearest = nearest == nullptr || mismatch(pattern) < mismatch(*nearest) ? &pattern : nearest;
  }
  return nearest;
}

class Shatter : public Effect {
public:
  Shatter(const Node& node, Actor& owner, Workshop& workshop)
      : Effect(node, owner, workshop), settings_(settings_of<ShatterSettings>(node)),
        aspect_(owner.assets.is_screen ? workshop.options.aspect : owner.assets.aspect),
        prisms_(nearest_pattern(owner.assets, aspect_)), cover_(make_quads(1)) {
    if (workshop.options.reduced_motion) {
      settings_.flash = settings_.shake = 0;
    }
    if (prisms_ == nullptr) {
      return;
    }
    motion_.emplace(settings_, *prisms_, aspect_, seed);
    for (const SharedMesh* mesh : {&std::as_const(cover_), &prisms_->glass, &prisms_->cracks}) {
      workshop.offer(*mesh);
    }
    const std::size_t count = prisms_->pieces.size();
    const std::size_t swollen = owner.swells() ? 1 : 0;
    glass_ = workshop.reserve({.draws = 4, .pieces = count, .vertices = swollen * prisms_->glass.mesh.vertices.size()});
    glints_ = workshop.reserve({.draws = 0, .pieces = count});
    cracks_ = workshop.reserve({.pieces = count, .vertices = swollen * prisms_->cracks.mesh.vertices.size()});
    growing_ = workshop.reserve(
        {.pieces = 1, .vertices = 4 * glm::min(most_growing_cracks, prisms_->corners.size()), .ranges = 1});
    covers_ = workshop.reserve({.draws = 2, .pieces = 2});
  }

  double length() const override { return release() + settings_.stagger + settings_.duration; }

  double cue(std::size_t index) const override {
    if (index == 2) {
      return settings_.behind == Behind::NextScene && !settings_.reverse ? 0 : length();
    }
    const double forward = index == 0 ? settings_.crack_time : release();
    return settings_.reverse ? length() - forward : forward;
  }

  std::size_t most_events() const override { return 4; }

  void add_events(EventWindow& window, const Situation& /*situation*/) const override {
    window.add(start + cue(0), {.name = "cracked"});
    window.add(start + cue(1), {.name = "released"});
    window.add(start + cue(2), {.name = "swap"});
    window.add(start + length(), {.name = "finished"});
  }

  void look(Copy& copy) const override {
    const bool over = copy.broken && tidy(copy.exact_time - start) >= tidy(length());
    copy.shown = copy.shown && (settings_.reverse ? copy.broken : !over);
  }

  void draw(Canvas& canvas, std::span<const Copy> copies) const override {
    const Copy& copy = copies[0];
    if (!copy.broken || !copy.placed || !motion_) {
      return;
    }
    const double played = glm::min(tidy(copy.exact_time - start), length());
    const auto seconds = static_cast<float>(settings_.reverse ? length() - played : played);
    const SheetFrame still = sheet_of(actor).frame(canvas, copy);
    if (settings_.behind == Behind::Color) {
      cover(canvas, still, 0, settings_.behind_color);
    }
    if (!copy.visible()) {
      return;
    }
    const SheetFrame frame = shaken(still, seconds);
    const bool loose = pose_pieces(canvas, frame, copy, seconds);
    if (seconds <= 0 && !loose && !actor.swells() && frame.layer != Layer::World) {
      // One quad, since a sliver of a piece may sample the picture a little off.
      Draw& whole = sheet_of(actor).add_picture(canvas, frame, copy, cover_);
      whole.poses = std::span(canvas.slates[glass_].poses).first(1);
      whole.tints = std::span(canvas.slates[glass_].tints).first(1);
      return;
    }
    draw_glass(canvas, frame, copy, loose);
    if (seconds > 0) {
      draw_cracks(canvas, frame, copy, seconds);
      const float flash = settings_.flash * saturate(seconds / 0.03F) * std::exp(-seconds / 0.09F);
      cover(canvas, still, 1, {1, 1, 1, flash});
    }
  }

  Guide guide(const Canvas& canvas) const override {
    const Situation& now = *canvas.situation;
    const SheetFrame frame = sheet_of(actor).frame(canvas, actor.evaluate(0, now.time, now, &canvas.lens));
    Guide guide{.handles = {frame.handle("impact")}};
    if (settings_.exit == Exit::Suck) {
      guide.handles.push_back(frame.handle("target"));
    }
    return guide;
  }

private:
  double release() const { return settings_.crack_time + settings_.hold; }

  /// It is enlarged by as much as it moves, so that no gap opens at the border.
  SheetFrame shaken(SheetFrame frame, float seconds) const {
    const float size = settings_.shake * saturate(seconds / 0.02F) * std::exp(-seconds / 0.12F);
    if (size > 1e-5F) {
      const vec3 shift(size * std::sin(seconds * 97), size * std::sin(seconds * 131 + 1), 0);
      frame.matrix = compose(frame.matrix, affine(mat3(1 + 2 * size / glm::min(frame.aspect, 1.0F)), shift));
    }
    return frame;
  }

  void cover(Canvas& canvas, const SheetFrame& frame, std::size_t which, Color color) const {
    if (color.a < 0.002F) {
      return;
    }
    Slate& slate = canvas.slates[covers_];
    slate.poses[which] = plain(frame.stretched());
    slate.tints[which] = color;
    Draw& draw = canvas.add(frame.layer, {.blend = Blend::Alpha, .double_sided = true}, cover_);
    draw.depth_test = frame.layer == Layer::World;
    draw.eye_distance = frame.eye_distance;
    draw.poses = {&slate.poses[which], 1};
    draw.tints = {&slate.tints[which], 1};
  }

  float swell_at(vec2 place, const SheetFrame& frame, const Copy& copy) const {
    return actor.swells() ? actor.swell(place * vec2(frame.aspect, 1), frame.aspect, copy.shape_time) : 0;
  }

  /// Returns whether any piece has come loose.
  bool pose_pieces(Canvas& canvas, const SheetFrame& frame, const Copy& copy, float seconds) const {
    Slate& glass = canvas.slates[glass_];
    Slate& glints = canvas.slates[glints_];
    Slate& cracks = canvas.slates[cracks_];
    // Where the sheet swells, its vertices carry the thickness, as they carry the swelling.
    const vec3 stretch(frame.aspect, 1, actor.swells() ? 1 : glm::max(settings_.thickness, 1e-5F));
    const Affine whole = plain(compose(frame.matrix, Transform{.scale = stretch}.matrix()));
    const float eye = frame.eye_distance > 0 ? frame.eye_distance / glm::length(frame.matrix[1]) : 1.5F;
    const float front = motion_->front(seconds);
    bool loose = false;
    for (std::uint32_t i = 0; i < prisms_->pieces.size(); ++i) {
      const ShatterMotion::Piece piece = motion_->at(i, seconds, frame.aspect, eye);
      cracks.tints[i] = faded(copy.tint, front >= motion_->reach(i).high ? 1 : 0);
      glass.tints[i] = copy.tint;
      glints.tints[i].a = 0;
      if (piece.slip == 0) {
        glass.poses[i] = piece.gone ? collapsed : whole;
        continue;
      }
      loose = true;
      const Prisms::Piece& shape = prisms_->pieces[i];
      const vec3 center(shape.center * vec2(stretch), swell_at(shape.center, frame, copy) - settings_.thickness / 2);
      const mat3 turn = glm::mat3_cast(piece.turn);
      const mat3 linear = turn * piece.scale;
      const mat4x3 own(linear[0] * stretch.x, linear[1], linear[2] * stretch.z, center + piece.shift - linear * center);
      glass.poses[i] = plain(compose(frame.matrix, own));
      if (actor.assets.is_screen && out_of_sight(center + piece.shift, shape.radius, frame.aspect, eye)) {
        glass.poses[i] = collapsed;
      }
      const float facing = std::abs(glm::dot(turn[2], glint_normal));
      const float shade = saturate(1 - 0.45F * glm::max(glint_normal.z - facing, 0.0F));
      glass.tints[i] = copy.tint * Color{shade, shade, shade, 1};
      const float glint = saturate((facing - glint_normal.z) / (1 - glint_normal.z));
      glints.tints[i] = faded(copy.tint, settings_.glint * glint * (0.3F + 0.7F * glint * glint));
    }
    return loose;
  }

  bool out_of_sight(vec3 center, float radius, float aspect, float eye) const {
    const float reach = radius * glm::max(aspect, 1.0F) + settings_.thickness;
    const float widening = (eye - center.z + reach) / eye;
    return std::abs(center.x) - reach > widening * aspect / 2 || std::abs(center.y) - reach > widening / 2;
  }

  void swell(std::span<Vertex> vertices, const Mesh& flat, const SheetFrame& frame, const Copy& copy) const {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      Vec3& place = (vertices[i] = flat.vertices[i]).position;
      place.z = place.z * settings_.thickness + swell_at({place.x, place.y}, frame, copy);
    }
  }

  void draw_glass(Canvas& canvas, const SheetFrame& frame, const Copy& copy, bool loose) const {
    Slate& slate = canvas.slates[glass_];
    swell(slate.vertices, prisms_->glass.mesh, frame, copy);
    const auto add = [&](Prisms::Part part) -> Draw& {
      Draw& draw = sheet_of(actor).add_picture(canvas, frame, copy, prisms_->glass);
      draw.ranges = {&prisms_->glass.mesh.sections[part].indices, 1};
      draw.vertices = slate.vertices;
      draw.poses = slate.poses;
      draw.tints = slate.tints;
      return draw;
    };
    add(Prisms::Fronts);
    if (settings_.back_faces && (loose || frame.layer == Layer::World)) {
      add(Prisms::Backs).material.color = settings_.back_color;
    }
    if (loose && settings_.thickness > 0) {
      Material& edge = add(Prisms::Edges).material;
      edge.shading = Shading::Lit;
      edge.color = settings_.edge_color;
      edge.emissive = settings_.edge_color * Color{0.7F, 0.7F, 0.7F, 1};
      edge.roughness = 0.3F;
      // A sheet's picture may have holes, which have no edges.
      edge.texture = actor.assets.is_screen ? no_texture : edge.texture;
    }
    if (loose && settings_.glint > 0) {
      Draw& glint = add(Prisms::Fronts);
      glint.material.blend = Blend::Additive;
      glint.material.texture = actor.assets.is_screen ? no_texture : glint.material.texture;
      glint.depth_write = false;
      glint.tints = canvas.slates[glints_].tints;
    }
  }

  void draw_cracks(Canvas& canvas, const SheetFrame& frame, const Copy& copy, float seconds) const {
    if (settings_.crack_color.a <= 0 || settings_.crack_width <= 0) {
      return;
    }
    const Material material{.blend = Blend::Alpha, .color = settings_.crack_color};
    // Lifted off the glass a little, so that the depth test does not eat them.
    const vec3 lift = frame.matrix[2] * 3e-4F;
    Slate& done = canvas.slates[cracks_];
    swell(done.vertices, prisms_->cracks.mesh, frame, copy);
    for (std::size_t i = 0; i < done.poses.size(); ++i) {
      mat4x3 pose = to_glm(canvas.slates[glass_].poses[i]);
      pose[3] += lift;
      done.poses[i] = done.tints[i].a > 0 ? plain(pose) : collapsed;
    }
    Draw& draw = canvas.add(frame.layer, material, prisms_->cracks);
    draw.eye_distance = frame.eye_distance;
    draw.vertices = done.vertices;
    draw.poses = done.poses;
    draw.tints = done.tints;

    Slate& growing = canvas.slates[growing_];
    const std::uint32_t count = grow_cracks(growing.vertices, frame, copy, motion_->front(seconds));
    if (count > 0) {
      mat4x3 pose = frame.stretched();
      pose[3] += lift;
      growing.poses[0] = plain(pose);
      growing.tints[0] = copy.tint;
      growing.ranges[0] = {0, 6 * count};
      Draw& tips = canvas.add(frame.layer, material, prisms_->cracks);
      tips.eye_distance = frame.eye_distance;
      tips.vertices = std::span(growing.vertices).first(std::size_t{4} * count);
      tips.ranges = growing.ranges;
      tips.poses = growing.poses;
      tips.tints = growing.tints;
    }
  }

  /// The cracks of the pieces that the front is crossing, as far as it has come. Returns how many.
  std::uint32_t grow_cracks(std::span<Vertex> vertices, const SheetFrame& frame, const Copy& copy, float front) const {
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < prisms_->pieces.size(); ++i) {
      const Prisms::Piece& piece = prisms_->pieces[i];
      const Range reach = motion_->reach(i);
      for (std::uint32_t k = 0; k < piece.count && front > reach.low && front < reach.high; ++k) {
        const vec2 a = prisms_->corners[piece.first + k];
        const vec2 b = prisms_->corners[piece.first + (k + 1) % piece.count];
        const float to_a = motion_->distance(a);
        const float to_b = motion_->distance(b);
        if (front <= glm::min(to_a, to_b) || 4 * count == vertices.size()) {
          continue;
        }
        const auto reached = [&](vec2 end, float away) {
          return away <= front ? end : glm::mix(a, b, (front - to_a) / (to_b - to_a));
        };
        Vertex* vertex = &vertices[std::size_t{4} * count++];
        for (const Vertex& corner :
             Prisms::crack(reached(a, to_a), reached(b, to_b), prisms_->aspect, settings_.crack_width, 0)) {
          *vertex = corner;
          vertex++->position.z = swell_at({corner.position.x, corner.position.y}, frame, copy);
        }
      }
    }
    return count;
  }

  ShatterSettings settings_;
  float aspect_;
  const Prisms* prisms_; ///< Null when the effect is muted.
  SharedMesh cover_;
  std::optional<ShatterMotion> motion_;
  std::size_t glass_ = 0, glints_ = 0, cracks_ = 0, growing_ = 0, covers_ = 0;
};

} // namespace

EffectKind screen_shatter_kind() {
  return effect_kind({.name = "screen_shatter",
                      .label = "Screen shatter",
                      .help = "Cracks a picture like glass, and sends the pieces away.",
                      .cues = "cracked|released|swap"},
                     ShatterSettings::table(), "screen|sheet", Step::Break, make_effect<Shatter>);
}

} // namespace kakera
