#include "player/reception.hpp"

#include "core/limits.hpp"
#include "core/wording.hpp"

namespace kakera {
namespace {

bool is_sound(const Point& point) {
  const float turn = glm::length(to_glm(point.rotation));
  return is_place(to_glm(point.position)) && is_place(to_glm(point.velocity)) && is_place(to_glm(point.spin)) &&
         turn > 1e-3F && turn < 1e3F;
}

bool is_sound(const Hit& hit) {
  return is_place(to_glm(hit.position)) && is_place(to_glm(hit.direction)) && std::abs(hit.strength) < 1e6F;
}

bool is_sound(const Plane& plane) {
  return is_place(to_glm(plane.point)) && is_place(to_glm(plane.normal)) && glm::length(to_glm(plane.normal)) > 1e-6F;
}

Diagnostic missing(std::string_view what, const std::string& name) {
  return {
      Severity::Warning, "",
      joined({"The ", what, " ", in_quotes(name), " was not given, or is not finite, so what needs it is hidden."})};
}

} // namespace

Reception::Reception(const Preset::Data& preset)
    : preset_(preset),
      bad_time_{Severity::Warning, "", "The time is not a number, so the instance stayed where it was."},
      bad_view_{Severity::Warning, "",
                "The view cannot be used. It needs a finite camera, a field of view between 0 and 180 degrees, and a "
                "viewport and pixel size of at least 1."},
      bad_physics_{Severity::Warning, "", "The hit or the floor is not finite or has no direction, so it is ignored."} {
  for (const std::string& name : preset.assets.anchor_names) {
    missing_anchors_.push_back(missing("anchor", name));
  }
  for (const std::string& name : preset.assets.point_names) {
    missing_points_.push_back(missing("point", name));
  }
}

Situation Reception::make_situation() const {
  Situation situation;
  situation.anchors.resize(missing_anchors_.size());
  situation.points.resize(missing_points_.size());
  return situation;
}

void Reception::receive(Time time, const Inputs& inputs, Situation& situation,
                        std::vector<const Diagnostic*>& problems) const {
  const auto require = [&problems](bool holds, const Diagnostic& otherwise) {
    if (!holds) {
      problems.push_back(&otherwise);
    }
    return holds;
  };
  if (require(!std::isnan(time.game) && !std::isnan(time.unscaled), bad_time_)) {
    const auto limited = [](double seconds) { return tidy(glm::clamp(seconds, -limits::seconds, limits::seconds)); };
    situation.time = {limited(time.game), limited(time.unscaled)};
  }
  if (require(is_usable(inputs.view), bad_view_)) {
    situation.lens = Lens(inputs.view);
  }
  situation.hud_scale = preset_.settings.hud_scale(situation.lens.viewport);

  for (std::size_t i = 0; i < situation.anchors.size(); ++i) {
    const bool given = i < inputs.anchors.size() && inputs.anchors[i];
    const vec2 pixel = given ? to_glm(*inputs.anchors[i])
                             : preset_.anchors[i].pixel(situation.lens.viewport, inputs.safe_area, situation.hud_scale);
    const bool known = (given || !preset_.anchors[i].from_game) && is_place(vec3(pixel, 0));
    situation.anchors[i] = require(known, missing_anchors_[i]) ? std::optional(pixel) : std::nullopt;
  }
  for (std::size_t i = 0; i < situation.points.size(); ++i) {
    auto& point = situation.points[i];
    point.reset();
    if (require(i < inputs.points.size() && inputs.points[i] && is_sound(*inputs.points[i]), missing_points_[i])) {
      point = inputs.points[i];
      point->rotation = plain(glm::normalize(to_glm(point->rotation)));
    }
  }

  situation.hit = inputs.hit && is_sound(*inputs.hit) ? inputs.hit : std::nullopt;
  situation.floor.reset();
  if (inputs.floor && is_sound(*inputs.floor)) {
    situation.floor = {inputs.floor->point, plain(glm::normalize(to_glm(inputs.floor->normal)))};
  }
  require(situation.hit.has_value() == inputs.hit.has_value() &&
              situation.floor.has_value() == inputs.floor.has_value(),
          bad_physics_);
}

void blend(const Situation& before, const Situation& after, double share, Situation& between) {
  between = after;
  if (share >= 1) {
    return;
  }
  const auto t = static_cast<float>(share);
  const auto mixed = [t](Vec3 a, Vec3 b) { return plain(glm::mix(to_glm(a), to_glm(b), t)); };
  between.time = {tidy(glm::mix(before.time.game, after.time.game, share)),
                  tidy(glm::mix(before.time.unscaled, after.time.unscaled, share))};
  between.lens.aim(glm::mix(before.lens.position, after.lens.position, t),
                   glm::slerp(before.lens.rotation, after.lens.rotation, t));
  for (std::size_t i = 0; i < after.anchors.size(); ++i) {
    if (before.anchors[i] && after.anchors[i]) {
      between.anchors[i] = glm::mix(*before.anchors[i], *after.anchors[i], t);
    }
  }
  for (std::size_t i = 0; i < after.points.size(); ++i) {
    const auto& a = before.points[i];
    const auto& b = after.points[i];
    if (a && b) {
      between.points[i] = {mixed(a->position, b->position),
                           plain(glm::slerp(to_glm(a->rotation), to_glm(b->rotation), t)),
                           mixed(a->velocity, b->velocity), mixed(a->spin, b->spin)};
    }
  }
}

} // namespace kakera
