#include "stage/player.hpp"

#include "authoring/meshes.hpp"
#include "document/common_fields.hpp"
#include "document/game_inputs.hpp"
#include "stage/scenery.hpp"

#include <algorithm>

namespace kakera::stage {
namespace {

using bake::PlayableScene;
using document::GameInputs;

document::InputOverrides overrides_of(const Viewing& viewing) {
  return {viewing.viewport, viewing.safe_area, viewing.game_camera, viewing.anchors, viewing.points};
}

/// Does to the camera what a game that obeys the feedback would.
Camera shaken(Camera camera, const Feedback& feedback) {
  const quat rotation = to_glm(camera.rotation);
  camera.position = plain(to_glm(camera.position) + rotation * to_glm(feedback.camera_offset));
  camera.rotation = plain(rotation * to_glm(feedback.camera_turn));
  camera.fov_y = std::clamp(camera.fov_y + feedback.fov_offset, 1.0F, 179.0F);
  return camera;
}

/// The overrides that leave out the scene's own hits.
std::vector<Override> without_own_hits(const document::Scene& scene) {
  std::vector<Override> overrides;
  for (const Node& actor : scene.children) {
    if (const Node* explode = actor.child(kinds::glass_explode)) {
      overrides.push_back(
          {actor.name + "." + explode->name + "." + parameter_of(&ExplodeSettings::own_hits).name, "false"});
    }
  }
  return overrides;
}

/// One instance of the preset, with the frame and the packet that it last drew.
class StagedInstance {
public:
  StagedInstance(const Preset& preset, const GameInputs& game, const document::InputOverrides& overrides,
                 const Options& options)
      : instance(preset, options), frame(instance.make_frame()), game_(game), overrides_(overrides),
        inputs_(preset.make_inputs()) {}

  void seek(double time) { game_.play_to(instance, inputs_, time, overrides_); }

  /// Seeks, and returns the game's view. With `shakes`, its camera obeys the feedback, and flights follow that camera.
  View show(double time, bool shakes) {
    seek(time);
    feedback = instance.feedback();
    if (!shakes || (feedback.camera_offset == Vec3{} && feedback.camera_turn == Quat{} && feedback.fov_offset == 0)) {
      return inputs_.view;
    }
    document::InputOverrides moved = overrides_;
    moved.camera = shaken(inputs_.view.camera, feedback);
    game_.play_to(instance, inputs_, time, moved);
    return inputs_.view;
  }

  /// Adds the events that happen on the way to `events`. Returns false if a tick held more than the runtime returns.
  bool advance(double time, std::vector<TimelineEvent>& events) {
    bool complete = true;
    game_.play_to(instance, inputs_, time, overrides_, [&](Time clocks, std::span<const Event> tick_events) {
      for (const Event& event : tick_events) {
        events.push_back({std::string(event.name), std::string(event.actor), event.copy,
                          game_.time_of({event.clock, event.time}), event.value, event.position, event.sound,
                          event.volume, event.pitch, event.voice});
      }
      // A seek makes no events, so a problem that it does not repeat is the loss of events.
      if (const std::size_t problems = instance.problems().size(); problems > 0) {
        instance.seek(clocks, inputs_);
        complete = complete && instance.problems().size() >= problems;
      }
    });
    return complete;
  }

  /// Adds the events after `from` and up to `to`, in as many ticks as they need. Returns whether all were added.
  bool collect_events(double from, double to, std::vector<TimelineEvent>& events) {
    constexpr std::size_t max_events = 2'000'000;
    const std::size_t count_before = events.size();
    const bool complete = advance(to, events);
    if (complete || to - from < 1e-5 || events.size() > max_events) {
      return complete && events.size() <= max_events;
    }
    events.resize(count_before);
    seek(from);
    const double middle = (from + to) / 2;
    return collect_events(from, middle, events) && collect_events(middle, to, events);
  }

  Instance instance;
  Frame frame;
  FramePacket packet;
  Feedback feedback;

private:
  const GameInputs& game_;
  const document::InputOverrides& overrides_;
  Inputs inputs_;
};

/// What the stand-in game needs to capture the screen for a screen actor, and to swap scenes behind it.
struct ScreenTransition {
  std::uint32_t actor = 0;
  int texture_slot = no_texture;
  document::ScreenStandIn stand_in;
  double start = 0;
  double swap = HUGE_VAL;
  bool reversed = false;
  bool uncovers_stage = false;
  std::unique_ptr<StagedInstance> capture;
};

} // namespace

struct Player::State {
  State(std::shared_ptr<const PlayableScene> source, Viewing first_viewing)
      : playable(std::move(source)), game(playable->scene, playable->preset),
        scenery(scenery_of(*playable, game.stage())), viewing(std::move(first_viewing)),
        overrides(overrides_of(viewing)) {
    measure_timeline();
  }

  std::unique_ptr<StagedInstance> make_instance() const {
    Options options{.aspect = game.aspect(overrides)};
    if (!viewing.own_hits) {
      options.overrides = without_own_hits(playable->scene);
    }
    auto staged = std::make_unique<StagedInstance>(playable->preset, game, overrides, options);
    for (const TimedHit& hit : viewing.hits) {
      staged->instance.add_hit(hit);
    }
    return staged;
  }

  /// Makes a new instance and plays it through once, to learn its times and events.
  void measure_timeline() {
    instance_aspect = game.aspect(overrides);
    main = make_instance();
    smooth.reset();
    game.follow_time_scale(main->instance, overrides);
    main->seek(document::after_end);
    spans = authoring::spans(main->instance);
    duration = std::max(game.last_key_time(),
                        viewing.hits.empty() ? 0 : game.time_of({Clock::Game, main->instance.duration()}));
    for (authoring::Span& span : spans) {
      span.start = game.time_of({span.clock, span.start});
      span.end = span.real_length > 0 ? span.start + span.real_length : game.time_of({span.clock, span.end});
      for (authoring::CueTime& cue : span.cues) {
        cue.time = game.time_of({span.clock, cue.time});
      }
      const auto address = document::find_named(playable->scene, span.actor + "." + span.effect);
      if (address && document::is_enabled(*document::find(playable->scene, *address)) &&
          document::is_enabled(playable->scene.children[address->front()])) {
        duration = std::max(duration, span.end);
      }
    }
    screens.clear();
    actor_times.clear();
    for (std::uint32_t actor = 0; actor < playable->models.size(); ++actor) {
      const Node& node = playable->scene.children[actor];
      const auto& times = actor_times.emplace_back(authoring::times_of(main->instance, actor));
      duration = std::max(
          {duration, game.time_of({times.clock, clip_seconds(actor)}), game.time_of({times.clock, times.keys_end})});
      if (node.kind == kinds::screen && document::is_enabled(node)) {
        screens.push_back(screen_transition(actor));
      }
    }
    main->seek(duration);
    const auto totals = main->instance.feedback().anchors;
    final_arrivals.assign(totals.begin(), totals.end());
  }

  /// How long an actor takes to play its clip once. It is 0 for a model that breaks, which ends with its shards.
  double clip_seconds(std::uint32_t actor) const {
    const Node& node = playable->scene.children[actor];
    const auto& model = playable->models[actor];
    if (!model || node.child(kinds::glass_explode) != nullptr) {
      return 0;
    }
    const auto settings = settings_of<ModelSettings>(node);
    const auto clip = std::ranges::find(model->clips, settings.clip, &importer::Clip::name);
    if (clip == model->clips.end() || settings.clip_speed <= 0.01F) {
      return 0;
    }
    return settings.clip_start + (settings.clip_freezes ? settings.clip_length : clip->duration / settings.clip_speed);
  }

  ScreenTransition screen_transition(std::uint32_t actor) const {
    const Node& node = playable->scene.children[actor];
    const auto slots = playable->preset.textures();
    ScreenTransition screen{actor,
                            static_cast<int>(std::ranges::find(slots, node.name, &TextureSlot::name) - slots.begin()),
                            settings_of<document::ScreenStandIn>(node)};
    const Node* shatter = document::enabled_effect(node, kinds::screen_shatter);
    for (const authoring::Span& span : spans) {
      if (shatter != nullptr && span.actor == node.name && span.effect == shatter->name) {
        screen.start = span.start;
        screen.swap = span.cues.back().time;
        screen.reversed = get(*shatter, &ShatterSettings::reverse);
        screen.uncovers_stage = get(*shatter, &ShatterSettings::behind) == Behind::Nothing;
      }
    }
    return screen;
  }

  HudWidget widget(std::size_t index, double time, const AnchorFeedback& now) const {
    const GameInputs::Anchor& anchor = game.anchors()[index];
    const AnchorFeedback& all = final_arrivals[index];
    return {anchor.name,
            anchor.stand_in.widget,
            plain(game.anchor_pixel(anchor, time, overrides)),
            anchor.stand_in.color,
            playable->picture(anchor.stand_in.icon),
            anchor.stand_in.count + (all.paid > 0 ? now.paid : now.arrivals),
            static_cast<float>(now.arrivals) / static_cast<float>(std::max(all.arrivals, 1U)),
            now.scale};
  }

  /// With `as_game`, the packet shows what the player of the game sees, whatever the designer is looking at.
  void fill_packet(StagedInstance& staged, double time, const Inspection& inspection, bool as_game) const {
    authoring::inspect(staged.instance, inspection);
    FramePacket& packet = staged.packet;
    packet = {.view = staged.show(time, (as_game || !viewing.transparent) && inspection.exploded == 0),
              .textures = playable->textures,
              .models = playable->models,
              .scenery = scenery};
    const bool editing = viewing.editing_camera && !as_game;
    if (editing) {
      packet.view.camera = *viewing.editing_camera;
    }
    const auto& stage = game.stage();
    packet.pixel_look = {stage.pixel_art && !inspection.smooth && !editing, stage.outline, stage.outline_color,
                         stage.light_bands, stage.palette};
    if (!packet.pixel_look.on) {
      packet.view.pixel_size = 1;
    }
    staged.instance.draw(packet.view, staged.frame);
    packet.draws = staged.frame.draws();
    packet.transparent = viewing.transparent && !as_game;
    packet.hud = {viewing.hud && !editing && !packet.transparent,
                  RootSettings().hud_scale(to_glm(packet.view.viewport)),
                  viewing.safe_area,
                  {},
                  hud_picture(*playable, stage, packet.view.viewport)};
    if (stage.is_flat() && packet.pixel_look.on && !scenery.backdrop) {
      packet.scenery.backdrop = flat_backdrop(stage, packet.view);
    }
    for (std::size_t index = 0; index < game.anchors().size(); ++index) {
      packet.hud.widgets.push_back(widget(index, time, staged.feedback.anchors[index]));
    }
    for (const ScreenTransition& screen : screens) {
      set_backdrop(packet, screen, time);
    }
  }

  /// Shows the scene that the game would be in: the captured one until the swap, and then the next.
  void set_backdrop(FramePacket& packet, const ScreenTransition& screen, double time) const {
    const bool swapped = time >= screen.swap && time >= screen.start;
    const bool in_captured = screen.reversed ? swapped : !swapped;
    auto scene = in_captured ? playable->textures[screen.texture_slot] : playable->picture(screen.stand_in.next_image);
    if ((in_captured && screen.stand_in.capture != document::Capture::Image) ||
        (screen.uncovers_stage && time >= screen.start)) {
      scene = nullptr;
    }
    if (scene) {
      packet.scenery.backdrop = scene;
      packet.scenery.props.clear();
      packet.scenery.covered = !in_captured && screen.stand_in.capture != document::Capture::Image;
      packet.hud.shown = false;
    }
  }

  void add_captures(FramePacket& packet) {
    for (ScreenTransition& screen : screens) {
      if (screen.stand_in.capture == document::Capture::Image) {
        continue;
      }
      if (!screen.capture) {
        screen.capture = make_instance();
        // The capture is of the moment before, since the swap may come at the start itself.
        fill_packet(*screen.capture, screen.start - 1e-6, {}, true);
        screen.capture->packet.hud.shown = screen.stand_in.capture == document::Capture::StageAndHud;
        revision = next_mesh_id();
      }
      packet.captures.push_back({screen.texture_slot, &screen.capture->packet, screen.actor, revision});
    }
  }

  std::shared_ptr<const PlayableScene> playable;
  GameInputs game;
  Scenery scenery;
  Viewing viewing;
  document::InputOverrides overrides; ///< The part of `viewing` that the effect is told of.
  float instance_aspect = 0;
  std::unique_ptr<StagedInstance> main, smooth;
  std::vector<authoring::Span> spans;
  double duration = 0;
  std::vector<ScreenTransition> screens;
  std::vector<authoring::ActorTimes> actor_times;
  std::vector<AnchorFeedback> final_arrivals; ///< Each anchor has what has reached it by the end.
  std::uint64_t revision = 0;
};

Player::Player(std::shared_ptr<const PlayableScene> playable, const Viewing& viewing)
    : state_(std::make_unique<State>(std::move(playable), viewing)) {}
Player::~Player() = default;

const PlayableScene& Player::playable() const { return *state_->playable; }
const Viewing& Player::viewing() const { return state_->viewing; }
double Player::duration() const { return state_->duration; }
const std::vector<authoring::Span>& Player::spans() const { return state_->spans; }
Time Player::clocks(double time) const { return state_->game.clocks(time); }
double Player::time_of(Moment moment) const { return state_->game.time_of(moment); }
const authoring::ActorTimes& Player::times_of(std::uint32_t actor) const { return state_->actor_times.at(actor); }
View Player::game_view(double time) const { return state_->game.view(time, state_->overrides); }

void Player::set_viewing(const Viewing& viewing) {
  const Viewing before = std::exchange(state_->viewing, viewing);
  if (before == viewing) {
    return;
  }
  state_->overrides = overrides_of(viewing);
  if (before.hits != viewing.hits || before.own_hits != viewing.own_hits ||
      std::abs(std::log(state_->game.aspect(state_->overrides) / state_->instance_aspect)) > 0.02F) {
    return state_->measure_timeline();
  }
  // What was latched under the old camera is latched afresh.
  state_->main->seek(document::before_start);
  if (state_->smooth) {
    state_->smooth->seek(document::before_start);
  }
  for (ScreenTransition& screen : state_->screens) {
    screen.capture.reset();
  }
}

std::vector<TimelineEvent> Player::events_until(double time, bool* complete) {
  std::vector<TimelineEvent> events;
  const auto staged = state_->make_instance();
  const int steps = static_cast<int>(std::clamp(time, 1.0, 1000.0));
  bool all = true;
  double from = document::before_start;
  for (int step = 1; step <= steps && all; ++step) {
    const double to = step == steps ? time : time * step / steps;
    all = staged->collect_events(std::exchange(from, to), to, events);
  }
  if (complete != nullptr) {
    *complete = all;
  }
  return events;
}

const FramePacket& Player::packet_at(double time) {
  State& state = *state_;
  state.fill_packet(*state.main, time, {state.viewing.exploded}, false);
  state.add_captures(state.main->packet);
  if (state.viewing.compare) {
    if (!state.smooth) {
      state.smooth = state.make_instance();
    }
    state.fill_packet(*state.smooth, time, {state.viewing.exploded, true}, false);
    state.add_captures(state.smooth->packet);
    state.main->packet.smooth = &state.smooth->packet;
  }
  return state.main->packet;
}

std::span<const ActorState> Player::actors() const { return state_->main->frame.actors(); }
const Feedback& Player::feedback() const { return state_->main->feedback; }
const Instance& Player::instance() const { return state_->main->instance; }

std::vector<Diagnostic> Player::problems() const {
  std::vector<Diagnostic> found;
  for (const Diagnostic* problem : instance().problems()) {
    found.push_back(*problem);
  }
  return found;
}

Guide Player::guide(std::string_view actor, std::string_view effect) const {
  return authoring::guide(instance(), actor, effect, state_->main->packet.view);
}

} // namespace kakera::stage
