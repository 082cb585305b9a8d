#include "api/c/calls.hpp"

using namespace kakera;
using namespace kakera::c;

namespace {

kakera_options default_options() { return {.aspect = Options().aspect}; }

kakera_result read_options(const kakera_options* tagged, Options& options) {
  Faults faults;
  if (faults.sized(tagged, "options") != KAKERA_OK) {
    return faults;
  }
  const kakera_options given = read_tagged(tagged, default_options());
  if (faults.sized_or_null(given.conventions, "conventions") != KAKERA_OK) {
    return faults;
  }
  options = {given.has_seed != 0 ? std::optional(given.seed) : std::nullopt, given.aspect, given.reduced_motion != 0,
             conventions_of(given.conventions)};
  for (std::uint32_t i = 0; i < given.override_count && faults.given(given.overrides, "list of overrides") == KAKERA_OK;
       ++i) {
    const auto [name, value] = given.overrides[i];
    if (faults.given(name, "override's name").given(value, "override's value") == KAKERA_OK) {
      options.overrides.push_back({name, value});
    }
  }
  for (std::uint32_t i = 0; i < given.shards_count && faults.given(given.shards, "list of shards") == KAKERA_OK; ++i) {
    const auto [actor, shards] = given.shards[i];
    if (faults.given(actor, "name of the actor").given(shards, "handle of the shards") == KAKERA_OK) {
      options.shards.push_back({actor, shards->shards});
    }
  }
  return faults;
}

} // namespace

kakera_result kakera_conventions_defaults(kakera_conventions* conventions) {
  if (const kakera_result fault = Faults().sized(conventions, "conventions")) {
    return fault;
  }
  write_tagged(default_conventions(), conventions);
  return KAKERA_OK;
}

kakera_result kakera_conventions_for(int32_t engine, kakera_conventions* conventions) {
  constexpr std::array engines{engine_conventions::godot, engine_conventions::three, engine_conventions::unity,
                               engine_conventions::unreal};
  if (const kakera_result fault = Faults().sized(conventions, "conventions").below(engine, engines.size(), "engine")) {
    return fault;
  }
  const Conventions& own = engines[engine];
  write_tagged({0, static_cast<std::int32_t>(own.axes), own.units_per_metre, own.clockwise, own.flip_v,
                own.linear_color, own.zero_to_one_depth, own.reversed_depth, own.horizontal_fov,
                own.pixels_from_bottom},
               conventions);
  return KAKERA_OK;
}

kakera_result kakera_options_defaults(kakera_options* options) {
  if (const kakera_result fault = Faults().sized(options, "options")) {
    return fault;
  }
  write_tagged(default_options(), options);
  return KAKERA_OK;
}

kakera_result kakera_instance_create(const kakera_preset* preset, const kakera_options* options,
                                     kakera_instance** instance) {
  if (const kakera_result fault = Faults().given(instance, "place for the instance")) {
    return fault;
  }
  *instance = nullptr;
  return guarded([&]() -> kakera_result {
    Options own;
    if (const kakera_result fault = Faults().given(preset, "preset")) {
      return fault;
    }
    if (const kakera_result fault = options != nullptr ? read_options(options, own) : KAKERA_OK) {
      return fault;
    }
    kakera_instance made{std::make_shared<Instance>(preset->preset, own), own.conventions,
                         preset->preset.make_inputs()};
    for (const MeshResource& resource : made.instance->meshes()) {
      made.mesh_sections.push_back(sections_of(*resource.mesh));
    }
    *instance = new kakera_instance(std::move(made));
    return KAKERA_OK;
  });
}

void kakera_instance_free(kakera_instance* instance) { delete instance; }

kakera_result kakera_instance_set_view(kakera_instance* instance, const kakera_view* view) {
  if (const kakera_result fault = Faults().given(instance, "instance").sized(view, "view")) {
    return fault;
  }
  const kakera_view given = read_view(view);
  instance->inputs.view = view_of(given);
  put(given.safe_area, instance->inputs.safe_area);
  return KAKERA_OK;
}

kakera_result kakera_instance_set_anchor(kakera_instance* instance, uint32_t index, const float* pixel) {
  Faults faults;
  if (faults.given(instance, "instance") == KAKERA_OK &&
      faults.below(index, instance->inputs.anchors.size(), "anchor") == KAKERA_OK) {
    instance->inputs.anchors[index] = pixel != nullptr ? std::optional(Vec2{pixel[0], pixel[1]}) : std::nullopt;
  }
  return faults;
}

kakera_result kakera_instance_set_point(kakera_instance* instance, uint32_t index, const kakera_point* point) {
  Faults faults;
  if (faults.given(instance, "instance") == KAKERA_OK &&
      faults.below(index, instance->inputs.points.size(), "point") == KAKERA_OK) {
    instance->inputs.points[index] = point != nullptr ? std::optional(as<Point>(*point)) : std::nullopt;
  }
  return faults;
}

kakera_result kakera_instance_set_hit(kakera_instance* instance, const float* position, const float* direction,
                                      float strength) {
  if (const kakera_result fault = Faults().given(instance, "instance")) {
    return fault;
  }
  instance->inputs.hit.reset();
  if (position != nullptr) {
    instance->inputs.hit = {vec3_at(position), direction != nullptr ? vec3_at(direction) : Vec3(), strength};
  }
  return KAKERA_OK;
}

kakera_result kakera_instance_set_floor(kakera_instance* instance, const float* position, const float* normal) {
  Faults faults;
  if (faults.given(instance, "instance") == KAKERA_OK && position == nullptr) {
    instance->inputs.floor.reset();
  } else if (faults.given(normal, "normal") == KAKERA_OK) {
    instance->inputs.floor = {vec3_at(position), vec3_at(normal)};
  }
  return faults;
}

kakera_result kakera_instance_advance(kakera_instance* instance, double game_time, double unscaled_time) {
  if (const kakera_result fault = Faults().given(instance, "instance")) {
    return fault;
  }
  instance->events = instance->instance->advance({game_time, unscaled_time}, instance->inputs);
  return KAKERA_OK;
}

kakera_result kakera_instance_seek(kakera_instance* instance, double game_time, double unscaled_time) {
  if (const kakera_result fault = Faults().given(instance, "instance")) {
    return fault;
  }
  instance->instance->seek({game_time, unscaled_time}, instance->inputs);
  instance->events = {};
  return KAKERA_OK;
}

kakera_result kakera_instance_skip(kakera_instance* instance) {
  if (const kakera_result fault = Faults().given(instance, "instance")) {
    return fault;
  }
  instance->events = instance->instance->skip(instance->inputs);
  return KAKERA_OK;
}

kakera_result kakera_instance_reset(kakera_instance* instance, const uint32_t* seed) {
  if (const kakera_result fault = Faults().given(instance, "instance")) {
    return fault;
  }
  instance->instance->reset(seed != nullptr ? std::optional(*seed) : std::nullopt);
  instance->events = {};
  return KAKERA_OK;
}

kakera_result kakera_instance_latches(kakera_instance* instance, double game_time, double unscaled_time,
                                      kakera_moment* moments, uint32_t capacity, uint32_t* count) {
  Faults faults;
  if (faults.given(instance, "instance").given(count, "place for the count") != KAKERA_OK) {
    return faults;
  }
  const auto own = instance->instance->latches_before({game_time, unscaled_time});
  if (faults.fits(own.size(), moments, capacity, *count) == KAKERA_OK) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      moments[i] = {own[i].time, own[i].clock == Clock::Unscaled};
    }
  }
  return faults;
}

kakera_result kakera_instance_mesh(const kakera_instance* instance, uint32_t index, kakera_mesh* mesh) {
  Faults faults;
  if (faults.given(instance, "instance").sized(mesh, "mesh") == KAKERA_OK &&
      faults.below(index, instance->mesh_sections.size(), "mesh") == KAKERA_OK) {
    const MeshResource& own = instance->instance->meshes()[index];
    write_tagged(mesh_of(*own.mesh, instance->mesh_sections[index], own.id), mesh);
  }
  return faults;
}

kakera_result kakera_instance_status(const kakera_instance* instance, kakera_status* status) {
  if (const kakera_result fault = Faults().given(instance, "instance").sized(status, "status")) {
    return fault;
  }
  const Instance& own = *instance->instance;
  write_tagged({0, own.finished(), own.duration(), static_cast<std::uint32_t>(instance->events.size()),
                static_cast<std::uint32_t>(own.problems().size()), static_cast<std::uint32_t>(own.meshes().size())},
               status);
  return KAKERA_OK;
}

kakera_result kakera_instance_event(const kakera_instance* instance, uint32_t index, kakera_event* event) {
  Faults faults;
  if (faults.given(instance, "instance").sized(event, "event") == KAKERA_OK &&
      faults.below(index, instance->events.size(), "event") == KAKERA_OK) {
    // Both names view whole strings or literals, so they end in a zero.
    const Event& own = instance->events[index];
    // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
    kakera_event out{0,
                     own.copy,
                     own.time,
                     own.value,
                     {},
                     own.clock == Clock::Unscaled,
                     own.name.data(),
                     own.actor.data(),
                     own.sound,
                     own.volume,
                     own.pitch,
                     own.voice};
    // NOLINTEND(bugprone-suspicious-stringview-data-usage)
    put(own.position, out.position);
    write_tagged(out, event);
  }
  return faults;
}

kakera_result kakera_instance_feedback(kakera_instance* instance, kakera_feedback* feedback) {
  if (const kakera_result fault = Faults().given(instance, "instance").sized(feedback, "feedback")) {
    return fault;
  }
  static_assert(sizeof(AnchorFeedback) == sizeof(kakera_anchor_feedback));
  const Feedback own = instance->instance->feedback();
  kakera_feedback out{.fov_offset = own.fov_offset,
                      .time_scale = own.time_scale,
                      .anchor_count = static_cast<std::uint32_t>(own.anchors.size()),
                      .anchors = reinterpret_cast<const kakera_anchor_feedback*>(own.anchors.data())};
  put(own.camera_offset, out.camera_offset);
  put(own.camera_turn, out.camera_turn);
  write_tagged(out, feedback);
  return KAKERA_OK;
}

kakera_result kakera_instance_problem(const kakera_instance* instance, uint32_t index, const char** message) {
  Faults faults;
  if (faults.given(instance, "instance").given(message, "place for the message") == KAKERA_OK &&
      faults.below(index, instance->instance->problems().size(), "problem") == KAKERA_OK) {
    *message = instance->instance->problems()[index]->message.c_str();
  }
  return faults;
}
