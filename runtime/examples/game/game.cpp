#include "game.hpp"

#include <algorithm>
#include <cmath>

#include "scenery.hpp"

using kakera::Layer;

Game::Game(const std::filesystem::path& folder)
    : things_{Effect(folder / "bottle.kfx.json"), Effect(folder / "wooden-crate.kfx.json"),
              Effect(folder / "ice.kfx.json")},
      reward_(folder / "coin-shower.kfx.json"), transition_(folder / "screen-shatter.kfx.json") {
  view_.camera = {{0, 1.8F, 5}, kakera::look_at({0, 1.8F, 5}, {0, 0.6F, 0}), 42};
  set_up_level();
}

void Game::add_target(const Effect& effect, kakera::Vec3 place) {
  Play& play = targets_.emplace_back(Target{Play(effect, place), place}).play;
  // This game has no models of its own, so a thing waits at its break, where its shards still make up the whole.
  const auto breaks = play.instance.latches_before(play.instance.duration());
  play.time = breaks.empty() ? 0 : breaks[0].time;
}

void Game::set_up_level() {
  targets_.clear();
  for (int spot = 0; spot < 3; ++spot) {
    add_target(things_[(spot + level_) % things_.size()], {1.8F * (spot - 1), 0, 0});
  }
}

void Game::click(kakera::Vec2 pixel) {
  for (Target& target : targets_) {
    if (target.broken || target.play.frame.actors().empty()) {
      continue;
    }
    const kakera::Vec2 foot = target.play.frame.actors()[0].screen;
    const float reach = 0.15F * view_.viewport.y;
    if (std::hypot(pixel.x - foot.x, pixel.y - (foot.y - 0.7F * reach)) < reach) {
      target.broken = true;
      const auto seed = static_cast<std::uint32_t>(coins_ + rewards_.size());
      rewards_.emplace_back(reward_, kakera::Vec3{target.place.x, 0.4F, target.place.z},
                            kakera::Options{.seed = seed, .overrides = {{"coins.flight.payout", "50"}}});
    }
  }
}

/// What is playing belongs to the old preset's textures, so it ends, and pays what it still owes.
void Game::reload() {
  if (std::ranges::count_if(things_, &Effect::reload) > 0) {
    set_up_level();
  }
  if (transition_.reload()) {
    leaving_.reset();
  }
  if (reward_.reload()) {
    for (Play& reward : rewards_) {
      for (const kakera::Event& event : reward.instance.skip(reward.inputs)) {
        coins_ += event.name == "arrived" ? static_cast<int>(event.value) : 0;
      }
    }
    rewards_.clear();
  }
}

void Game::tick(double seconds, int width, int height) {
  reload();
  view_.viewport = {static_cast<float>(width), static_cast<float>(height)};
  glViewport(0, 0, width, height);
  if (!leaving_ && rewards_.empty() && std::ranges::all_of(targets_, &Target::broken)) {
    draw();
    transition_.capture(width, height);
    leaving_.emplace(transition_, kakera::Vec3{}, kakera::Options{.aspect = view_.viewport.x / view_.viewport.y});
  }
  if (leaving_) {
    if (std::ranges::count(leaving_->advance(seconds, view_), "swap", &kakera::Event::name) > 0) {
      ++level_;
      set_up_level();
    }
    if (leaving_->instance.finished()) {
      leaving_.reset();
    }
  }
  for (Target& target : targets_) {
    target.play.advance(target.broken ? seconds : 0, view_);
  }
  for (Play& reward : rewards_) {
    std::ranges::fill(reward.inputs.anchors, purse());
    for (const kakera::Event& event : reward.advance(seconds, view_)) {
      coins_ += event.name == "arrived" ? static_cast<int>(event.value) : 0;
    }
  }
  rewards_.remove_if([](const Play& reward) { return reward.instance.finished(); });
  draw();
}

void Game::draw() const {
  draw_scenery(view_, level_);
  for (const Layer layer : {Layer::World, Layer::UnderHud, Layer::OverHud}) {
    if (layer == Layer::OverHud) {
      draw_hud(view_, purse(), coins_);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Target& target : targets_) {
      target.play.draw(layer);
    }
    for (const Play& reward : rewards_) {
      reward.draw(layer);
    }
    if (leaving_) {
      leaving_->draw(layer);
    }
  }
}
