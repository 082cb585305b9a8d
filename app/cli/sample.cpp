#include "commands.hpp"
#include "output.hpp"
#include "platform/error.hpp"
#include "stage/inputs_file.hpp"

#include <iostream>

namespace kakera::cli {
namespace {

Report event_report(const Preset& preset, const stage::TimelineEvent& event) {
  const bool whole = event.value == std::floor(event.value);
  Report report{{"name", event.name},
                {"actor", event.actor},
                {"copy", event.copy},
                {"time", event.time},
                {"value", whole ? Report(std::llround(event.value)) : Report(event.value)}};
  if (event.sound != no_sound) {
    report["sound"] = {{"name", preset.sounds()[event.sound].name},
                       {"path", preset.sounds()[event.sound].path},
                       {"volume", numbers({event.volume})[0]},
                       {"pitch", numbers({event.pitch})[0]},
                       {"voice", event.voice}};
  }
  return report;
}

Report feedback_report(const Preset& preset, const Feedback& feedback) {
  Report anchors = Report::array();
  for (std::size_t index = 0; index < feedback.anchors.size(); ++index) {
    const AnchorFeedback& anchor = feedback.anchors[index];
    anchors.push_back({{"name", preset.anchors()[index]},
                       {"scale", numbers({anchor.scale})[0]},
                       {"paid", std::llround(anchor.paid)},
                       {"arrivals", anchor.arrivals}});
  }
  const auto& [offset, turn, fov, time_scale, all] = feedback;
  return {{"camera_offset", numbers({offset.x, offset.y, offset.z})},
          {"camera_turn", numbers({turn.x, turn.y, turn.z, turn.w})},
          {"fov_offset", numbers({fov})[0]},
          {"time_scale", numbers({static_cast<float>(time_scale)})[0]},
          {"anchors", anchors}};
}

Report shards_report(const Preset& preset, const Instance& instance) {
  Report all = Report::array();
  for (std::uint32_t actor = 0; actor < preset.actors().size(); ++actor) {
    for (std::uint32_t body = 0; const auto state = instance.shard_state(actor, body); ++body) {
      const auto& shards = instance.shards(actor)->shards;
      const auto& [position, rotation, scale] = state->pose;
      all.push_back({{"actor", preset.actors()[actor]},
                     {"copy", body / shards.size()},
                     {"index", body % shards.size()},
                     {"loose", state->loose},
                     {"position", numbers({position.x, position.y, position.z})},
                     {"volume", numbers({shards[body % shards.size()].volume * scale.x * scale.y * scale.z})[0]}});
    }
  }
  return all;
}

/// Prints one event at a time, because a long loop's events would take a gigabyte as one JSON value.
void print_json(const Preset& preset, const std::vector<stage::TimelineEvent>& events, const Report& actors,
                const Report& feedback, const Report& shards) {
  clear_progress();
  std::cout << R"({"events":[)";
  for (const stage::TimelineEvent& event : events) {
    std::cout << (&event == events.data() ? "" : ",") << json_text(event_report(preset, event));
  }
  std::cout << R"(],"actors":)" << json_text(actors) << R"(,"feedback":)" << json_text(feedback)
            << (shards.is_null() ? "" : R"(,"shards":)" + json_text(shards)) << "}\n";
}

} // namespace

void sample(const Call& call) {
  const auto playable = open_playable(call.input);
  stage::Viewing viewing;
  if (!call.inputs_file.empty()) {
    report(stage::read_inputs(read_text(call.inputs_file), *playable, viewing), call.inputs_file);
  }
  stage::Player player(playable, viewing);
  const double time = call.time.value_or(player.duration());
  bool complete = true;
  const auto events = player.events_until(time, &complete);
  if (!complete) {
    throw Error(call.input + ": There are too many events to list. The limits are 2,000,000 in all and 250,000 at one "
                             "moment. Give an earlier time, or use fewer copies.");
  }
  Report actors = Report::array();
  player.packet_at(time);
  report(player.problems(), call.input);
  for (const ActorState& actor : player.actors()) {
    const auto& [position, rotation, scale] = actor.pose;
    actors.push_back({{"name", playable->preset.actors()[actor.actor]},
                      {"copy", actor.copy},
                      {"visible", actor.visible},
                      {"position", numbers({position.x, position.y, position.z})},
                      {"rotation", numbers({rotation.x, rotation.y, rotation.z, rotation.w})},
                      {"scale", numbers({scale.x, scale.y, scale.z})},
                      {"screen", numbers({actor.screen.x, actor.screen.y})}});
  }
  const Report shards = call.lists_shards ? shards_report(playable->preset, player.instance()) : Report();
  const Report feedback = feedback_report(playable->preset, player.feedback());
  if (call.json) {
    return print_json(playable->preset, events, actors, feedback, shards);
  }
  for (const stage::TimelineEvent& each : events) {
    const Report event = event_report(playable->preset, each);
    std::cout << event["time"] << " s: " << event["name"] << " from " << event["actor"] << " copy " << event["copy"]
              << ", value " << event["value"] << '\n';
  }
  for (const Report& actor : actors) {
    std::cout << actor["name"] << " copy " << actor["copy"] << (actor["visible"] == true ? " is at " : " is hidden at ")
              << actor["position"] << ", pixel " << actor["screen"] << '\n';
  }
  std::cout << "The camera's offset is " << feedback["camera_offset"] << ", and the time scale "
            << feedback["time_scale"] << '\n';
  for (const Report& anchor : feedback["anchors"]) {
    std::cout << anchor["name"] << " has been paid " << anchor["paid"] << ", and its scale is " << anchor["scale"]
              << '\n';
  }
  for (const Report& shard : shards) {
    std::cout << shard["actor"] << " copy " << shard["copy"] << " shard " << shard["index"]
              << (shard["loose"] == true ? " is loose at " : " stands at ") << shard["position"] << '\n';
  }
}

} // namespace kakera::cli
