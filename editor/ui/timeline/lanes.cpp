#include "ui/timeline/lanes.hpp"

#include "authoring/settings.hpp"
#include "ui/inspector/editors.hpp"
#include "workspace/key_clock.hpp"
#include "workspace/keys.hpp"

namespace kakera::ui {
namespace {

std::optional<authoring::Span> clip_of(const stage::Player* player, const Node& actor, const Node& effect) {
  if (player == nullptr) {
    return std::nullopt;
  }
  const auto baked = document::find_named(player->playable().scene, actor.name + "." + effect.name);
  const auto found =
      std::ranges::find_if(player->spans(), [&](auto& s) { return s.actor == actor.name && s.effect == effect.name; });
  if (!baked || found == player->spans().end()) {
    return std::nullopt;
  }
  const Node& old = *document::find(player->playable().scene, *baked);
  const double shift = get(effect, &Timing::start) - get(old, &Timing::start);
  authoring::Span clip = *found;
  clip.start += shift;
  clip.end += shift + document::duration_of(effect) - document::duration_of(old);
  for (authoring::CueTime& cue : clip.cues) {
    cue.time = cue.name == "end" ? clip.end : cue.time + shift;
  }
  return clip;
}

/// Adds a lane for each of the node's fields that has keys, under the node's own lane.
void add_fields(Workspace& workspace, const Lane& owner, std::vector<Lane>& lanes) {
  const Node& node = *document::find(workspace.scene(), owner.address);
  for (KeyTrack& track : workspace::tracks_in(node)) {
    Lane lane{.address = owner.address,
              .name = document::kind_of(node).find(track.field)->presentation->label,
              .kind = node.kind,
              .enabled = owner.enabled,
              .cue = track.after,
              .shows = Lane::Shows::Field,
              .depth = owner.depth + 1};
    const workspace::KeyClock clock(workspace, owner.address, track.after);
    for (const TrackKey& key : track.keys) {
      lane.keys.push_back(clock.timeline_time(key.time));
    }
    lane.track = std::move(track);
    lanes.push_back(std::move(lane));
  }
}

void add_keyed_stage_nodes(Workspace& workspace, const Address& address, std::vector<Lane>& lanes) {
  const Node& node = *document::find(workspace.scene(), address);
  if (!workspace::tracks_in(node).empty()) {
    const Lane lane{address, node_title(node), node.kind};
    lanes.push_back(lane);
    add_fields(workspace, lane, lanes);
  }
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    add_keyed_stage_nodes(workspace, {address[0], index}, lanes);
  }
}

void add_animation(Workspace& workspace, const Lane& owner, std::vector<Lane>& lanes) {
  const Node& actor = *document::find(workspace.scene(), owner.address);
  const importer::Model* model = actor.kind == kinds::model ? model_of(workspace, actor) : nullptr;
  if (model == nullptr) {
    return;
  }
  const auto settings = settings_of<ModelSettings>(actor);
  const auto clip = std::ranges::find(model->clips, settings.clip, &importer::Clip::name);
  if (clip == model->clips.end()) {
    return;
  }
  const double once = std::max(clip->duration - settings.clip_offset, 0.0) / std::max(settings.clip_speed, 0.01F);
  const workspace::KeyClock clock(workspace, owner.address);
  const double start = clock.timeline_time(settings.clip_start);
  const double end = clock.timeline_time(settings.clip_start + (settings.clip_freezes ? settings.clip_length : once));
  lanes.push_back({.address = owner.address,
                   .name = to_qt(settings.clip),
                   .kind = actor.kind,
                   .enabled = owner.enabled,
                   .clip = authoring::Span{.start = start,
                                           .end = end,
                                           .endless = settings.clip_loop && !settings.clip_freezes,
                                           .cues = {{"start", start}, {settings.clip_freezes ? "freeze" : "end", end}}},
                   .can_trim = true,
                   .shows = Lane::Shows::Animation,
                   .depth = 1,
                   .label = settings.clip_freezes ? QObject::tr("Clip, then frozen") : QObject::tr("Clip")});
}

void add_hits(const Node& effect, Lane& lane) {
  if (lane.clip && get(effect, &ExplodeSettings::breaks) == Breaks::AtHits) {
    for (const Node& hit : effect.children) {
      lane.hits.push_back(lane.clip->start + get(hit, &HitSettings::time));
    }
  }
}

void add_plays(const bake::PlayableScene& playable, const Node& sound, std::span<const stage::TimelineEvent> events,
               Lane& lane) {
  const std::string& name = get(sound, &SoundSettings::event);
  for (const stage::TimelineEvent& event : events) {
    if (event.sound != no_sound && playable.sounds[event.sound] && event.name == (name.empty() ? sound.name : name)) {
      lane.plays.push_back({playable.sounds[event.sound], event.time, event.volume, event.pitch});
    }
  }
  if (!name.empty()) {
    lane.label = QObject::tr("On %1").arg(to_qt(name));
  } else if (!lane.plays.empty()) {
    // The waveform moves with its bar at once, while the bake catches up.
    const double shift = lane.clip->start - lane.plays[0].time;
    for (Play& play : lane.plays) {
      play.time += shift;
    }
  }
  for (const Play& play : lane.plays) {
    lane.clip->end = std::max(lane.clip->end, play.end());
  }
}

Lane effect_lane(Workspace& workspace, const Address& address, std::span<const stage::TimelineEvent> events) {
  const Node& actor = workspace.scene().children[address[0]];
  const Node& effect = actor.children[address[1]];
  const Parameter* duration = document::duration_parameter(effect);
  Lane lane{.address = address,
            .name = node_title(effect),
            .kind = effect.kind,
            .enabled = is_enabled(actor) && is_enabled(effect),
            .can_mute = true,
            .clip = clip_of(workspace.player(), actor, effect),
            .can_trim = duration != nullptr && authoring::applies(*duration, effect),
            .cue = get(effect, &Timing::after),
            .depth = 1,
            .label = to_qt(document::kind_of(effect).label)};
  add_hits(effect, lane);
  if (effect.kind == kinds::sound && lane.clip) {
    add_plays(workspace.player()->playable(), effect, events, lane);
  }
  return lane;
}

} // namespace

std::vector<Lane> list_lanes(Workspace& workspace, std::span<const stage::TimelineEvent> events) {
  std::vector<Lane> lanes;
  const auto& nodes = workspace.scene().children;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Node& actor = nodes[index];
    if (!document::is_actor(actor)) {
      add_keyed_stage_nodes(workspace, {index}, lanes);
      continue;
    }
    Lane own{{index}, node_title(actor), actor.kind, is_enabled(actor), true};
    std::ranges::copy_if(events, std::back_inserter(own.events),
                         [&](auto& event) { return event.actor == actor.name; });
    lanes.push_back(own);
    add_animation(workspace, own, lanes);
    add_fields(workspace, own, lanes);
    for (std::size_t place = 0; place < actor.children.size() && document::is_effect(actor.children[place]); ++place) {
      const Lane effect = effect_lane(workspace, {index, place}, own.events);
      lanes.push_back(effect);
      add_fields(workspace, effect, lanes);
    }
  }
  return lanes;
}

std::optional<std::pair<std::size_t, double>> find_cue(std::span<const Lane> lanes, std::string_view cue) {
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    const auto& clip = lanes[index].clip;
    for (const authoring::CueTime& each : clip ? std::span(clip->cues) : std::span<const authoring::CueTime>()) {
      if (clip->actor + "." + clip->effect + "." + each.name == cue) {
        return std::pair(index, each.time);
      }
    }
  }
  return std::nullopt;
}

} // namespace kakera::ui
