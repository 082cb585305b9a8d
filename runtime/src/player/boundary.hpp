#pragma once

#include "core/passage.hpp"
#include "effects/effect.hpp"
#include "format/preset_data.hpp"

namespace kakera {

/// Hands an instance's results to a game whose conventions are not Kakera's. With Kakera's own it holds nothing.
class Boundary {
public:
  /// The places that a frame's converted values go to.
  struct Room {
    std::vector<Slate> slates;
    std::vector<std::vector<Material>> model_materials; ///< By actor.
    std::vector<Draw> draws;
  };

  Boundary(const Conventions& game, const Preset::Data& preset, std::span<const OfferedMesh> meshes);

  void receive(const Inputs& given, Inputs& own) const;
  Room make_room(std::span<const SlateSize> slates, std::size_t draws) const;
  /// Fills `room.draws` with draws that point into `slates`.
  void hand_over(std::span<const Draw> draws, std::span<const Slate> slates, Room& room) const;
  /// The game's form of a mesh that was offered.
  const ConvertedMesh& converted(const Mesh* mesh) const;

  Passage in, out;

private:
  const Preset::Data& preset_;
  std::vector<std::pair<const Mesh*, std::shared_ptr<const ConvertedMesh>>> meshes_;
};

} // namespace kakera
