#pragma once

#include "importer/import_settings.hpp"
#include "importer/model.hpp"

#include <glm/mat4x4.hpp>

namespace kakera::importer {

struct Rig {
  struct Node {
    std::int32_t parent = -1; ///< It comes before its children.
    glm::mat4 rest{1};
  };
  struct Joint {
    std::uint32_t node = 0;
    glm::mat4 offset{1}; ///< From the mesh to the node.
  };
  struct Weight {
    std::uint32_t joint = 0;
    float share = 1;
  };
  struct Key {
    double time = 0;    ///< Seconds.
    glm::vec4 value{0}; ///< A rotation is x, y, z, w.
  };
  struct Channel {
    std::uint32_t node = 0;
    std::vector<Key> positions, rotations, scales;
  };

  glm::mat4 root{1}; ///< Above all the nodes: the unit, the up axis and the pivot.
  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Vertex> vertices;             ///< In their meshes' own spaces.
  std::vector<std::uint32_t> first_weights; ///< For each vertex, and one more for the end.
  std::vector<Weight> weights;
  std::vector<std::vector<Channel>> clips; ///< As Model::clips.

  /// Where each joint takes its mesh.
  std::vector<glm::mat4> joint_matrices(std::span<const Channel> clip, double seconds) const;
  std::vector<Vertex> skinned(std::span<const glm::mat4> matrices) const;
};

void measure_bounds(Model& model);

/// The model at another scale, up axis or pivot.
Model adjusted(const Model& model, const ImportSettings& settings);

} // namespace kakera::importer
