#include "effects/burst.hpp"

namespace kakera {
namespace {

constexpr float flash_seconds = 0.16F;

SharedMesh make_chips(std::uint32_t count, std::uint32_t seed) {
  SharedMesh chips;
  for (std::uint32_t piece = 0; piece < count; ++piece) {
    const float lean = Random(seed, piece).either_way(20);
    for (const vec2 corner : {vec2(-0.45F, -0.5F), vec2(0.45F, -0.3F), vec2(lean / 2, 1)}) {
      chips.mesh.indices.push_back(chips.mesh.vertices.size());
      chips.mesh.vertices.push_back({.position = {corner.x, corner.y, 0}, .normal = {0, 0, 1}, .piece = piece});
    }
  }
  chips.end_section();
  return chips;
}

/// Discs of radius 1 that fade to their rim, so that they need no texture. Every other spoke is `notch` as long.
SharedMesh make_glows(std::uint32_t count, float notch, std::uint32_t seed) {
  constexpr std::uint32_t spokes = 16;
  constexpr std::array<std::pair<float, float>, 4> rings{{{0, 1}, {0.3F, 0.72F}, {0.65F, 0.2F}, {1, 0}}};
  SharedMesh glows;
  for (std::uint32_t i = 0; i < count * spokes * rings.size(); ++i) {
    const std::uint32_t spoke = i % spokes;
    const std::uint32_t ring = i / spokes % rings.size();
    const auto piece = static_cast<std::uint32_t>(i / spokes / rings.size());
    const float angle = 2 * pi * static_cast<float>(spoke) / spokes;
    const float length = (spoke % 2 == 0 ? 1 : notch) * (1 - 0.2F * Random(seed, piece).unit(30 + spoke));
    const vec2 place = vec2(std::cos(angle), std::sin(angle)) * (rings[ring].first * length);
    glows.mesh.vertices.push_back({.position = {place.x, place.y, 0},
                                   .normal = {0, 0, 1},
                                   .color = {255, 255, 255, to_byte(rings[ring].second)},
                                   .piece = piece});
    if (ring > 0) {
      const std::uint32_t next = i - spoke + (spoke + 1) % spokes;
      glows.mesh.indices.insert(glows.mesh.indices.end(), {i - spokes, i, next, i - spokes, next, next - spokes});
    }
  }
  glows.end_section();
  return glows;
}

void add(Canvas& canvas, const Slate& slate, const SharedMesh& mesh, Mixing mixing, Color color) {
  Draw& draw = canvas.add(Layer::World, {.blend = blend_of(mixing), .color = color, .double_sided = true}, mesh);
  draw.poses = slate.poses;
  draw.tints = slate.tints;
}

const Body& any_of(std::span<const Body> bodies, float share) {
  return bodies[glm::min(static_cast<std::size_t>(share * bodies.size()), bodies.size() - 1)];
}

float height_above(const std::optional<Plane>& floor, vec3 place) {
  return floor ? glm::dot(place - to_glm(floor->point), to_glm(floor->normal)) : farthest_place;
}

} // namespace

Burst::Burst(const ExplodeSettings& settings, std::uint32_t seed, Workshop& workshop)
    : settings_(settings), seed_(seed + 1), flashes_(settings.flash > 0 && !workshop.options.reduced_motion),
      chips_(make_chips(settings.chips, seed_)), flash_(make_glows(1, 0.4F, seed_)),
      dust_(make_glows(settings.dust, 1, seed_)),
      chip_slate_(workshop.reserve({.pieces = static_cast<std::size_t>(settings.chips)})),
      flash_slate_(workshop.reserve({.pieces = 1})),
      dust_slate_(workshop.reserve({.pieces = static_cast<std::size_t>(settings.dust)})) {
  for (const SharedMesh* mesh : {&chips_, &flash_, &dust_}) {
    workshop.offer(*mesh);
  }
}

void Burst::draw(Canvas& canvas, const Source& source, float seconds, float left) const {
  if (seconds <= 0 || left <= 0 || source.bodies.empty()) {
    return;
  }
  draw_dust(canvas, source, seconds, left);
  draw_chips(canvas, source, seconds, left);
  if (flashes_ && seconds < flash_seconds) {
    const float t = seconds / flash_seconds;
    Slate& slate = canvas.slates[flash_slate_];
    slate.poses[0] = plain(canvas.billboard(source.impact, settings_.flash * source.size * (0.4F + std::sqrt(t)), t));
    slate.tints[0].a = left * saturate(t * 10) * (1 - t) * (1 - t);
    add(canvas, slate, flash_, settings_.flash_blend, settings_.flash_color);
    canvas.draws.back().depth_test = false;
  }
}

void Burst::draw_chips(Canvas& canvas, const Source& source, float seconds, float left) const {
  Slate& slate = canvas.slates[chip_slate_];
  bool any = false;
  for (std::uint32_t chip = 0; chip < slate.poses.size(); ++chip) {
    const Random random(seed_, chip);
    const Body& body = any_of(source.bodies, random.unit(0));
    const float age = seconds - body.delay;
    const float life = 0.45F + 0.8F * random.unit(1);
    slate.poses[chip] = collapsed;
    if (age <= 0 || age >= life || body.mass <= 0) {
      continue;
    }
    const vec3 velocity = to_glm(body.velocity) * (0.7F + random.unit(2)) + random.direction(3) * (0.6F * source.speed);
    const vec3 place = to_glm(body.pose.position) + (velocity - y_axis * (0.35F * settings_.gravity * age)) * age;
    if (height_above(source.floor, place) < 0) {
      continue;
    }
    const float angle = (12 + 22 * random.unit(5)) * age;
    const float size = settings_.chip_size * source.size * (0.35F + random.unit(6)) * saturate(age / 0.03F);
    slate.poses[chip] = plain(Transform{place, glm::angleAxis(angle, random.direction(7)), vec3(size)}.matrix());
    const float light = 0.7F + 0.3F * std::sin(2 * angle);
    slate.tints[chip] = {light, light, light, left * saturate(3 * (1 - age / life))};
    any = true;
  }
  if (any) {
    add(canvas, slate, chips_, settings_.chip_blend, settings_.chip_color);
  }
}

void Burst::draw_dust(Canvas& canvas, const Source& source, float seconds, float left) const {
  Slate& slate = canvas.slates[dust_slate_];
  bool any = false;
  for (std::uint32_t puff = 0; puff < slate.poses.size(); ++puff) {
    const Random random(seed_ + 1, puff);
    const Body& body = any_of(source.bodies, random.unit(0));
    const float age = seconds - body.delay;
    const float t = age / (1.1F + 0.9F * random.unit(1));
    slate.poses[puff] = collapsed;
    if (t <= 0 || t >= 1 || body.mass <= 0) {
      continue;
    }
    const float slowed = (1 - std::exp(-4 * age)) / 4;
    const float radius = source.size * (0.1F + (0.2F + 0.2F * random.unit(2)) * std::sqrt(t));
    const vec3 velocity =
        (to_glm(body.velocity) - source.push * 0.7F) * 0.8F + random.direction(3) * (0.3F * source.speed);
    vec3 place = to_glm(body.pose.position) + velocity * slowed - y_axis * (0.08F * source.size * age);
    // Kept off the floor, which would cut a hard line through it.
    place.y += glm::max(0.7F * radius - height_above(source.floor, place), 0.0F);
    slate.poses[puff] = plain(canvas.billboard(place, radius, 6 * random.unit(5) + 0.4F * t));
    const float light = 0.82F + 0.18F * random.unit(6);
    slate.tints[puff] = {light, light, light, left * saturate(age / 0.06F) * (1 - t) * (1 - t)};
    any = true;
  }
  if (any) {
    add(canvas, slate, dust_, Mixing::Alpha, settings_.dust_color);
  }
}

} // namespace kakera
