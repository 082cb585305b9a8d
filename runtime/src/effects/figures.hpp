#pragma once

#include "effects/actor.hpp"

namespace kakera {

/// The actor's effects must have been made.
std::unique_ptr<Figure> make_figure(const Node& node, Actor& actor, Actor* source, Workshop& workshop);

std::unique_ptr<Figure> make_debris(const Node& node, Actor& actor, Actor& source, Workshop& workshop);
/// At least 1, so that a payout is paid even when there is no shard to carry it.
std::uint32_t debris_count(const DebrisSettings& settings, const Actor& source);

/// A model's materials as its surfaces have them, in the glass of `glass` where they ask for it.
struct Glass {
  bool everywhere = false; ///< Also for surfaces that leave it to the effect.
  Color color;
  float rim = 0.25F;
};
Material as_glass(Material material, const Glass& glass);
std::vector<Material> model_materials(const ActorAssets& model, const Assets& assets, const Glass& glass);

/// Draws copies as pictures that face the camera.
class Sprites {
public:
  Sprites(const Node& node, const Actor& actor, Workshop& workshop);

  float height() const { return settings_.size; }
  /// A copy's rotation is taken as already facing the camera. Copies of no scale are left out.
  void draw(Canvas& canvas, std::span<const Copy> copies) const;

private:
  void turn_page(std::span<Vertex> quad, const Copy& copy) const;

  SpriteSettings settings_;
  Material material_;
  float aspect_;
  SharedMesh quads_;
  std::size_t slate_;
};

/// Turns a copy's own rotation to face the camera, with its right side along its heading.
void face_camera(Copy& copy, const Lens& lens);

} // namespace kakera
