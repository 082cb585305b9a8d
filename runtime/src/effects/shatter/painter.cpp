#include "effects/shatter/painter.hpp"

namespace kakera {
namespace {

constexpr std::size_t max_growing_cracks = 1024;
/// Where a piece's normal must point to glint, and where its light comes from.
constexpr vec3 glint_normal(-0.36F, 0.40F, 0.843F);

} // namespace

ShatterPainter::ShatterPainter(const ShatterSettings& settings, const Prisms& prisms, const ShatterMotion& motion,
                               const Actor& actor, BuildContext& context)
    : settings_(settings), prisms_(prisms), motion_(motion), actor_(actor), quad_(context.quads(1)),
      reduced_motion_(context.options.reduced_motion) {
  context.use(prisms.glass);
  context.use(prisms.cracks);
  // The buffers fit every pattern, so that the cost found at load holds whatever aspect a game asks for.
  std::size_t count = 0;
  std::size_t glass_vertices = 0;
  std::size_t crack_vertices = 0;
  for (const Prisms& pattern : actor.assets.patterns) {
    count = glm::max(count, pattern.pieces.size());
    glass_vertices = glm::max(glass_vertices, pattern.glass.mesh.vertices.size());
    crack_vertices = glm::max(crack_vertices, pattern.cracks.mesh.vertices.size());
  }
  const std::size_t growing_vertices = glm::min(4 * max_growing_cracks, crack_vertices);
  if (!actor.is_displaced()) {
    glass_vertices = crack_vertices = 0;
  }
  glass_ = context.reserve({.draws = 4, .pieces = count, .vertices = glass_vertices});
  glints_ = context.reserve({.draws = 0, .pieces = count});
  cracks_ = context.reserve({.pieces = count, .vertices = crack_vertices});
  growing_ = context.reserve({.pieces = 1, .vertices = growing_vertices, .ranges = 1});
  fills_ = context.reserve({.draws = 2, .pieces = 2});
  context.cost.steps += actor.displacement_steps(count + glass_vertices + crack_vertices + growing_vertices);
}

void ShatterPainter::paint(FrameBuilder& builder, const Copy& copy, float seconds) const {
  const SheetFrame still = sheet_of(actor_).frame(builder, copy);
  if (settings_.behind == Behind::Color) {
    fill(builder, still, 0, settings_.behind_color);
  }
  if (!copy.visible()) {
    return;
  }
  const SheetFrame frame = shaken(still, seconds);
  const bool loose = pose_pieces(builder, frame, copy, seconds);
  if (seconds <= 0 && !loose && !actor_.is_displaced() && frame.layer != Layer::World) {
    // It is one quad, since a sliver of a piece may sample the picture a little off.
    Draw& whole = sheet_of(actor_).add_picture(builder, frame, copy, quad_);
    whole.poses = builder.buffers[glass_].poses.first(1);
    whole.tints = builder.buffers[glass_].tints.first(1);
    return;
  }
  draw_glass(builder, frame, copy, loose);
  if (seconds <= 0) {
    return;
  }
  draw_cracks(builder, frame, copy, seconds);
  const float flash = settings_.flash * saturate(seconds / 0.03F) * std::exp(-seconds / 0.09F);
  if (Draw* draw = reduced_motion_ ? nullptr : fill(builder, still, 1, {1, 1, 1, flash})) {
    mask(*draw);
  }
}

void ShatterPainter::mask(Draw& draw) const {
  if (actor_.assets.has_holes) {
    // The picture gives only its alpha: its own colours are multiplied by black, and the draw's are added as glow.
    Color& color = draw.material.color;
    draw.glow = {color.r, color.g, color.b, 1};
    color = {0, 0, 0, color.a};
    draw.material.texture = actor_.assets.texture;
    draw.material.crisp = sheet_of(actor_).is_crisp();
    draw.wrap = Wrap::Clamp;
  }
}

/// It is enlarged by as much as it moves, so that no gap opens at the border.
SheetFrame ShatterPainter::shaken(SheetFrame frame, float seconds) const {
  const float size = settings_.shake * saturate(seconds / 0.02F) * std::exp(-seconds / 0.12F);
  if (size > 1e-5F && !reduced_motion_) {
    const vec3 shift(size * std::sin(seconds * 97), size * std::sin(seconds * 131 + 1), 0);
    frame.matrix = compose(frame.matrix, affine(mat3(1 + 2 * size / glm::min(frame.aspect, 1.0F)), shift));
  }
  return frame;
}

Draw* ShatterPainter::fill(FrameBuilder& builder, const SheetFrame& frame, std::size_t which, Color color) const {
  if (color.a < 0.002F) {
    return nullptr;
  }
  DrawBuffers& buffers = builder.buffers[fills_];
  buffers.poses[which] = plain(frame.stretched());
  buffers.tints[which] = color;
  Draw& draw = builder.add(frame.layer, {.blend = Blend::Alpha, .double_sided = true}, quad_);
  draw.depth_test = frame.layer == Layer::World;
  draw.eye_distance = frame.eye_distance;
  draw.poses = {&buffers.poses[which], 1};
  draw.tints = {&buffers.tints[which], 1};
  return &draw;
}

float ShatterPainter::displacement_at(vec2 place, const SheetFrame& frame, const Copy& copy) const {
  return actor_.is_displaced() ? actor_.displacement(place * vec2(frame.aspect, 1), frame.aspect, copy.shape_time) : 0;
}

/// Returns whether any piece has come loose.
bool ShatterPainter::pose_pieces(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy,
                                 float seconds) const {
  DrawBuffers& glass = builder.buffers[glass_];
  DrawBuffers& glints = builder.buffers[glints_];
  DrawBuffers& cracks = builder.buffers[cracks_];
  // Where the sheet swells, its vertices carry the thickness, as they carry the swelling.
  const vec3 stretch(frame.aspect, 1, actor_.is_displaced() ? 1 : glm::max(settings_.thickness, 1e-5F));
  const Affine whole = plain(compose(frame.matrix, Transform{.scale = stretch}.matrix()));
  const float eye = frame.eye_distance > 0 ? frame.eye_distance / glm::length(frame.matrix[1]) : 1.5F;
  const float front = motion_.front(seconds);
  bool loose = false;
  for (std::uint32_t i = 0; i < prisms_.pieces.size(); ++i) {
    const ShatterMotion::Piece piece = motion_.at(i, seconds, frame.aspect, eye);
    cracks.tints[i] = faded(copy.tint, front >= motion_.reach(i).high ? 1 : 0);
    glass.tints[i] = copy.tint;
    glints.tints[i].a = 0;
    if (piece.slip == 0) {
      glass.poses[i] = piece.gone ? collapsed : whole;
      continue;
    }
    loose = true;
    const Prisms::Piece& shape = prisms_.pieces[i];
    const vec3 center(shape.center * vec2(stretch),
                      displacement_at(shape.center, frame, copy) - settings_.thickness / 2);
    const mat3 turn = glm::mat3_cast(piece.turn);
    const mat3 linear = turn * piece.scale;
    const mat4x3 own(linear[0] * stretch.x, linear[1], linear[2] * stretch.z, center + piece.shift - linear * center);
    glass.poses[i] = plain(compose(frame.matrix, own));
    if (actor_.assets.is_screen && out_of_sight(center + piece.shift, shape.radius, frame.aspect, eye)) {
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

bool ShatterPainter::out_of_sight(vec3 center, float radius, float aspect, float eye) const {
  const float reach = radius * glm::max(aspect, 1.0F) + settings_.thickness;
  const float widening = (eye - center.z + reach) / eye;
  return std::abs(center.x) - reach > widening * aspect / 2 || std::abs(center.y) - reach > widening / 2;
}

/// Returns the vertices that it wrote, which are none unless the sheet is displaced.
std::span<const Vertex> ShatterPainter::displace(std::span<Vertex> vertices, const Mesh& flat, const SheetFrame& frame,
                                                 const Copy& copy) const {
  vertices = vertices.first(glm::min(vertices.size(), flat.vertices.size()));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    Vec3& place = (vertices[i] = flat.vertices[i]).position;
    place.z = place.z * settings_.thickness + displacement_at({place.x, place.y}, frame, copy);
  }
  return vertices;
}

void ShatterPainter::draw_glass(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy, bool loose) const {
  DrawBuffers& buffers = builder.buffers[glass_];
  const auto displaced = displace(buffers.vertices, prisms_.glass.mesh, frame, copy);
  const std::size_t count = prisms_.pieces.size();
  const auto add = [&](Prisms::Part part) -> Draw& {
    Draw& draw = sheet_of(actor_).add_picture(builder, frame, copy, prisms_.glass);
    draw.ranges = {&prisms_.glass.mesh.sections[part].indices, 1};
    draw.vertices = displaced;
    draw.poses = buffers.poses.first(count);
    draw.tints = buffers.tints.first(count);
    return draw;
  };
  // A sheet's picture may have holes, which have neither edges nor glints.
  const int holes = actor_.assets.is_screen ? no_texture : actor_.assets.texture;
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
    edge.texture = holes;
  }
  if (loose && settings_.glint > 0) {
    Draw& glint = add(Prisms::Fronts);
    glint.material.blend = Blend::Additive;
    glint.material.texture = holes;
    glint.depth_write = false;
    glint.glow = Draw().glow;
    glint.tints = builder.buffers[glints_].tints.first(count);
  }
}

void ShatterPainter::draw_cracks(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy,
                                 float seconds) const {
  if (settings_.crack_color.a <= 0 || settings_.crack_width <= 0) {
    return;
  }
  const Material material{.blend = Blend::Alpha, .color = settings_.crack_color};
  // They are lifted off the glass a little, so that the depth test does not eat them.
  const vec3 lift = frame.matrix[2] * 3e-4F;
  DrawBuffers& done = builder.buffers[cracks_];
  const std::size_t pieces = prisms_.pieces.size();
  for (std::size_t i = 0; i < pieces; ++i) {
    mat4x3 pose = to_glm(builder.buffers[glass_].poses[i]);
    pose[3] += lift;
    done.poses[i] = done.tints[i].a > 0 ? plain(pose) : collapsed;
  }
  Draw& draw = builder.add(frame.layer, material, prisms_.cracks);
  draw.eye_distance = frame.eye_distance;
  draw.vertices = displace(done.vertices, prisms_.cracks.mesh, frame, copy);
  draw.poses = done.poses.first(pieces);
  draw.tints = done.tints.first(pieces);
  mask(draw);

  DrawBuffers& growing = builder.buffers[growing_];
  const std::uint32_t count = grow_cracks(growing.vertices, frame, copy, motion_.front(seconds));
  if (count > 0) {
    mat4x3 pose = frame.stretched();
    pose[3] += lift;
    growing.poses[0] = plain(pose);
    growing.tints[0] = copy.tint;
    growing.ranges[0] = {0, 6 * count};
    Draw& tips = builder.add(frame.layer, material, prisms_.cracks);
    tips.eye_distance = frame.eye_distance;
    tips.vertices = growing.vertices.first(std::size_t{4} * count);
    tips.ranges = growing.ranges;
    tips.poses = growing.poses;
    tips.tints = growing.tints;
    mask(tips);
  }
}

/// Writes the cracks of the pieces that the front is crossing, as far as it has come, and returns how many.
std::uint32_t ShatterPainter::grow_cracks(std::span<Vertex> vertices, const SheetFrame& frame, const Copy& copy,
                                          float front) const {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < prisms_.pieces.size(); ++i) {
    const Prisms::Piece& piece = prisms_.pieces[i];
    const Range reach = motion_.reach(i);
    for (std::uint32_t k = 0; k < piece.count && front > reach.low && front < reach.high; ++k) {
      const vec2 a = prisms_.corners[piece.first + k];
      const vec2 b = prisms_.corners[piece.first + (k + 1) % piece.count];
      const float to_a = motion_.distance(a);
      const float to_b = motion_.distance(b);
      if (front <= glm::min(to_a, to_b) || 4 * count == vertices.size()) {
        continue;
      }
      const auto reached = [&](vec2 end, float away) {
        return away <= front ? end : glm::mix(a, b, (front - to_a) / (to_b - to_a));
      };
      Vertex* vertex = &vertices[std::size_t{4} * count++];
      for (const Vertex& corner :
           Prisms::crack(reached(a, to_a), reached(b, to_b), prisms_.aspect, settings_.crack_width, 0)) {
        *vertex = corner;
        vertex++->position.z = displacement_at({corner.position.x, corner.position.y}, frame, copy);
      }
    }
  }
  return count;
}

} // namespace kakera
