#pragma once

#include <list>

#include "effect.hpp"

/// Click each thing to break it. Once its coins are all home, the screen shatters to the next level.
class Game {
public:
  /// `folder` holds the gallery, exported. An OpenGL context must be current for as long as the game lives.
  explicit Game(const std::filesystem::path& folder);

  void click(kakera::Vec2 pixel);
  /// Moves on by that many seconds, and draws.
  void tick(double seconds, int width, int height);
  int coins() const { return coins_; }
  int level() const { return level_; }

private:
  struct Target {
    Play play;
    kakera::Vec3 place;
    bool broken = false;
  };

  void add_target(const Effect& effect, kakera::Vec3 place);
  void set_up_level();
  void reload();
  void draw() const;
  kakera::Vec2 purse() const { return {view_.viewport.x - 190, 50}; }

  std::array<Effect, 3> things_;
  Effect reward_;
  Effect transition_;
  kakera::View view_;
  std::list<Target> targets_;
  std::list<Play> rewards_;
  std::optional<Play> leaving_;
  int coins_ = 0;
  int level_ = 0;
};
