#include "c/calls.hpp"

using namespace kakera;
using namespace kakera::c;

namespace {

kakera_result read_options(const kakera_options& given, Options& options) {
  Faults faults;
  if (faults.sized(&given, "options") != KAKERA_OK ||
      faults.sized_or_null(given.conventions, "conventions") != KAKERA_OK) {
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
  *conventions = {.size = sizeof *conventions, .units_per_metre = Conventions().units_per_metre};
  return KAKERA_OK;
}

kakera_result kakera_options_defaults(kakera_options* options) {
  if (const kakera_result fault = Faults().sized(options, "options")) {
    return fault;
  }
  *options = {.size = sizeof *options, .aspect = Options().aspect};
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
    kakera_result fault = Faults().given(preset, "preset");
    fault = fault == KAKERA_OK && options != nullptr ? read_options(*options, own) : fault;
    if (fault == KAKERA_OK) {
      *instance = new kakera_instance{std::make_shared<Instance>(preset->preset, own), own.conventions,
                                      preset->preset.make_inputs()};
    }
    return fault;
  });
}

void kakera_instance_free(kakera_instance* instance) { delete instance; }

kakera_result kakera_instance_set_view(kakera_instance* instance, const kakera_view* view) {
  if (const kakera_result fault = Faults().given(instance, "instance").sized(view, "view")) {
    return fault;
  }
  instance->inputs.view = view_of(*view);
  put(view->safe_area, instance->inputs.safe_area);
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

kakera_result kakera_instance_status(const kakera_instance* instance, kakera_status* status) {
  if (const kakera_result fault = Faults().given(instance, "instance").sized(status, "status")) {
    return fault;
  }
  const Instance& own = *instance->instance;
  *status = {sizeof *status, own.finished(), own.duration(), static_cast<std::uint32_t>(instance->events.size()),
             static_cast<std::uint32_t>(own.problems().size())};
  return KAKERA_OK;
}

kakera_result kakera_instance_event(const kakera_instance* instance, uint32_t index, kakera_event* event) {
  Faults faults;
  if (faults.given(instance, "instance").sized(event, "event") == KAKERA_OK &&
      faults.below(index, instance->events.size(), "event") == KAKERA_OK) {
    // Both names view whole strings or literals, so they end in a zero.
    const Event& own = instance->events[index];
    // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
    *event = {sizeof *event,   own.copy,        own.time, own.value, {}, own.clock == Clock::Unscaled,
              own.name.data(), own.actor.data()};
    // NOLINTEND(bugprone-suspicious-stringview-data-usage)
    put(own.position, event->position);
  }
  return faults;
}

kakera_result kakera_instance_problem(const kakera_instance* instance, uint32_t index, const char** message) {
  Faults faults;
  if (faults.given(instance, "instance").given(message, "place for the message") == KAKERA_OK &&
      faults.below(index, instance->instance->problems().size(), "problem") == KAKERA_OK) {
    *message = instance->instance->problems()[index]->message.c_str();
  }
  return faults;
}
