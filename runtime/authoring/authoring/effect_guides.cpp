#include "authoring/effect_guides.hpp"

#include "effects/catalog.hpp"
#include "effects/flight/shape.hpp"

namespace kakera::authoring {
namespace {

Copy first_copy(const Effect& effect, const FrameBuilder& builder) {
  return effect.actor.evaluate(0, builder.inputs->time, *builder.inputs, {&builder.lens});
}

SheetFrame sheet_frame(const Effect& effect, const FrameBuilder& builder) {
  return sheet_of(effect.actor).frame(builder, first_copy(effect, builder));
}

/// Makes a handle for a parameter that is a fraction of the picture, from its top left.
Handle picture_handle(const SheetFrame& frame, std::string parameter) {
  return {.parameter = std::move(parameter),
          .on_screen = frame.layer != Layer::World,
          .origin = moved(frame.matrix, vec3(on_sheet({0, 0}, frame.aspect), 0)),
          .axes = {frame.matrix[0] * frame.aspect, -frame.matrix[1], frame.matrix[2]}};
}

Guide bulge_guide(const Bulge& bulge, const FrameBuilder& builder) {
  const SheetFrame frame = sheet_frame(bulge, builder);
  const Handle center = picture_handle(frame, "center");
  const vec3 origin = center.origin + center.axes * vec3(bulge.settings().center, 0);
  return {.handles = {center, {"radius", HandleKind::Radius, center.on_screen, origin, mat3(frame.matrix)}}};
}

Guide shatter_guide(const Shatter& shatter, const FrameBuilder& builder) {
  const SheetFrame frame = sheet_frame(shatter, builder);
  Guide guide{.handles = {picture_handle(frame, "impact")}};
  if (shatter.settings().exit == Exit::Suck) {
    guide.handles.push_back(picture_handle(frame, "target"));
  }
  return guide;
}

Guide explode_guide(const Explode& explode, const FrameBuilder& builder) {
  const ShardSet* shards = explode.shard_set();
  if (shards == nullptr) {
    return {};
  }
  const mat4x3 world = first_copy(explode, builder).pose.matrix();
  const vec3 size = glm::max(shards->high - shards->low, vec3(1e-6F));
  return {.handles = {{.parameter = "impact",
                       .origin = moved(world, shards->low),
                       .axes = {world[0] * size.x, world[1] * size.y, world[2] * size.z}}}};
}

Guide flight_guide(const Flight& flight, const TickInputs& inputs) {
  Copy copy = flight.actor.unmoved(0, inputs);
  for (auto earlier = flight.actor.active.begin(); *earlier != &flight; ++earlier) {
    (*earlier)->move(copy, inputs);
  }
  auto route = flight.route(copy, inputs);
  Guide guide;
  if (!route) {
    return guide;
  }
  // One copy's scatter and stray could outweigh the handles, so the path that all copies vary about is drawn.
  const PathShape shape = path_shape(flight.settings(), route->from, route->to, inputs.lens);
  route->scattered = vec3(0);
  route->first = shape.first + shape.bend;
  route->second = shape.second + shape.bend;
  constexpr int marks = 48;
  for (int mark = 0; mark <= marks; ++mark) {
    const float t = static_cast<float>(mark) / marks;
    guide.path.push_back(route->at(route->wait + t * route->duration, flight.eased(t)));
  }
  const vec3 from = guide.path.front();
  if (flight.settings().path == FlightPath::Quadratic) {
    guide.handles = {{.parameter = "arc_height", .origin = (from + route->to) / 2.0F, .axes = {y_axis, {}, {}}}};
  } else if (flight.settings().path == FlightPath::Cubic) {
    const mat3 frame = chord_frame(from, route->to, inputs.lens);
    guide.handles = {{.parameter = "start_handle", .origin = from, .axes = frame},
                     {.parameter = "end_handle", .origin = from, .axes = frame}};
  }
  return guide;
}

} // namespace

Guide guide_of(const Effect& effect, const FrameBuilder& builder) {
  if (const auto* bulge = dynamic_cast<const Bulge*>(&effect)) {
    return bulge_guide(*bulge, builder);
  }
  if (const auto* shatter = dynamic_cast<const Shatter*>(&effect)) {
    return shatter_guide(*shatter, builder);
  }
  if (const auto* explode = dynamic_cast<const Explode*>(&effect)) {
    return explode_guide(*explode, builder);
  }
  if (const auto* flight = dynamic_cast<const Flight*>(&effect)) {
    return flight_guide(*flight, *builder.inputs);
  }
  return {};
}

} // namespace kakera::authoring
