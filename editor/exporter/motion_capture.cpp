#include "exporter/motion_capture.hpp"

#include "platform/error.hpp"

#include <algorithm>

namespace kakera::exporter {
namespace {

using glm::vec4;

/// A pose has a key for its translation and one for its rotation.
constexpr std::size_t most_keys = 2 * 20'000'000;

/// A pose as the values of a piece's tracks.
struct Sample {
  vec4 translation{0};
  vec4 rotation{0};
  vec4 scale{0};
};
/// These are indexed by piece, and are empty where a piece is not drawn.
using Samples = std::vector<std::optional<Sample>>;

std::optional<Sample> sample_of(const RigidPiece& piece, const Affine& pose) {
  const mat4x3 matrix = to_glm(pose);
  vec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
  if (!(glm::min(scale.x, glm::min(scale.y, scale.z)) > 1e-12F)) {
    return std::nullopt;
  }
  scale.x *= glm::determinant(glm::dmat3(mat3(matrix))) < 0 ? -1 : 1;
  const auto turn = glm::normalize(glm::quat_cast(mat3(matrix[0] / scale.x, matrix[1] / scale.y, matrix[2] / scale.z)));
  // Of the two quaternions for a rotation, the one nearer to the last key takes the short way round.
  const vec4 rotation(turn.x, turn.y, turn.z, turn.w);
  const bool far_side = !piece.rotation.empty() && glm::dot(rotation, piece.rotation.last()) < 0;
  return Sample{vec4(matrix * vec4(piece.pivot, 1), 0), far_side ? -rotation : rotation, vec4(scale, 0)};
}

/// Returns null for a draw that glTF can hold.
const char* unsupported_part(const Draw& draw, const Instance& instance) {
  if (draw.layer != Layer::World) {
    return "what is drawn on the screen or among the HUD";
  }
  if (!draw.vertices.empty()) {
    return "bulges, trails, flipbooks and growing cracks";
  }
  const bool glow = draw.mesh != nullptr && draw.material.shading == Shading::Unlit &&
                    draw.material.texture == no_texture && !draw.depth_write;
  // Whatever else a broken model draws is dust, which must fade, or chips, which would each need a node and keys.
  const auto shards = instance.shards(draw.actor);
  const bool particles = shards != nullptr && draw.mesh != nullptr && draw.mesh != &shards->mesh;
  return glow || particles || draw.material.blend == Blend::Additive
             ? "chips, dust, cracks, flashes and other additive light"
             : nullptr;
}

/// Returns the mean of each piece's vertices.
std::vector<vec3> piece_centers(const Mesh& mesh) {
  std::vector<glm::dvec4> sums;
  for (const Vertex& vertex : mesh.vertices) {
    sums.resize(std::max<std::size_t>(sums.size(), vertex.piece + 1), glm::dvec4(0));
    sums[vertex.piece] += glm::dvec4(to_glm(vertex.position), 1);
  }
  std::vector<vec3> centers(sums.size());
  std::ranges::transform(sums, centers.begin(), [](const glm::dvec4& sum) { return sum / std::max(sum.w, 1.0); });
  return centers;
}

void add_triangle(RigidPiece& piece, const RigidPiece::Primitive& look, const Mesh& mesh, std::uint32_t first) {
  if (piece.primitives.empty() || piece.primitives.back().material != look.material ||
      piece.primitives.back().wrap != look.wrap) {
    piece.primitives.push_back(look);
  }
  for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3)) {
    Vertex& vertex = piece.primitives.back().vertices.emplace_back(mesh.vertices[index]);
    vertex.position = plain(to_glm(vertex.position) - piece.pivot);
  }
}

/// Sorts what the player draws into pieces, and gathers their triangles.
class Sampler {
public:
  Sampler(stage::Player& player, Captured& captured)
      : player_(player), playable_(player.playable()), captured_(captured) {}

  Samples at(double time) {
    Samples samples(captured_.pieces.size());
    for (const Draw& draw : player_.packet_at(time).draws) {
      if (const char* lost = unsupported_part(draw, player_.instance())) {
        captured_.lost.insert(lost);
        continue;
      }
      note_losses(draw);
      const auto poses = draw.solid_poses.empty() ? draw.poses : draw.solid_poses;
      if (draw.mesh == nullptr) {
        add_model(draw, poses, samples);
      } else {
        add_mesh(draw, poses, samples);
      }
    }
    return samples;
  }

private:
  struct Source {
    std::map<std::uint32_t, std::size_t> pieces;
    std::vector<vec3> centers;
    std::vector<bool> taken; ///< This says for each triangle whether a piece has it yet.
  };

  void note_losses(const Draw& draw) {
    if (draw.uv_offset != Vec2{}) {
      captured_.lost.insert("UV scroll");
    }
    if (std::ranges::any_of(draw.tints, [](Color tint) { return tint != Color{}; })) {
      captured_.lost.insert("fades and tints over time");
    }
    if (draw.glow != Draw().glow) {
      captured_.lost.insert("an actor's glow");
    }
    if (draw.material.shading == Shading::Glass) {
      captured_.lost.insert("the rim of glass, which becomes plain transparency");
    }
    if (draw.mesh == nullptr && !draw.clip.empty()) {
      captured_.lost.insert("a model's own animation clip, of which one pose is kept");
    }
  }

  std::size_t piece_index(Source& source, std::uint32_t number, const Draw& draw, Samples& samples) {
    const auto [entry, added] = source.pieces.try_emplace(number, captured_.pieces.size());
    if (added) {
      // A whole model turns about its own origin, and a shard about its centre.
      const bool whole = draw.mesh == nullptr;
      captured_.pieces.push_back(
          {playable_.preset.actors()[draw.actor] + (whole ? " whole " : " piece ") + std::to_string(number),
           whole ? vec3(0) : source.centers[number]});
      samples.emplace_back();
    }
    return entry->second;
  }

  void add_mesh(const Draw& draw, std::span<const Affine> poses, Samples& samples) {
    // The broken copies of a model share a mesh, and each keeps its poses in a place of its own.
    const Affine* copy = player_.instance().shards(draw.actor) != nullptr ? draw.poses.data() : nullptr;
    Source& source = sources_[{draw.mesh_id, draw.actor, copy}];
    if (source.taken.empty()) {
      source.taken.resize(draw.mesh->indices.size() / 3);
      source.centers = piece_centers(*draw.mesh);
    }
    std::optional<std::uint32_t> current;
    std::size_t index = 0;
    for (const IndexRange range : draw.ranges) {
      for (std::uint32_t i = range.first; i < range.first + range.count; i += 3) {
        if (const std::uint32_t number = draw.mesh->vertices[draw.mesh->indices[i]].piece; number != current) {
          current = number;
          index = piece_index(source, number, draw, samples);
          if (!samples[index]) {
            samples[index] = sample_of(captured_.pieces[index], poses[number]);
          }
        }
        if (!source.taken[i / 3]) {
          source.taken[i / 3] = true;
          add_triangle(captured_.pieces[index], {draw.material, playable_.textures, draw.wrap}, *draw.mesh, i);
        }
      }
    }
  }

  void add_model(const Draw& draw, std::span<const Affine> poses, Samples& samples) {
    const auto& model = playable_.models[draw.actor];
    for (std::uint32_t copy = 0; model && copy < poses.size(); ++copy) {
      const std::size_t index = piece_index(sources_[{0, draw.actor, nullptr}], copy, draw, samples);
      RigidPiece& piece = captured_.pieces[index];
      if (piece.primitives.empty()) {
        const Mesh mesh{importer::posed(*model, draw.clip, draw.clip_times[copy]), model->mesh.indices};
        const bool replaced = draw.model_materials.size() == model->surfaces.size();
        for (const auto& [range, material, inner] : model->mesh.sections) {
          const importer::Surface& own = model->surfaces[material];
          const RigidPiece::Primitive look{replaced ? draw.model_materials[material] : own.material,
                                           replaced ? playable_.textures : model->images, own.wrap};
          for (std::uint32_t i = range.first; i < range.first + range.count; i += 3) {
            add_triangle(piece, look, mesh, i);
          }
        }
      }
      samples[index] = sample_of(piece, poses[copy]);
    }
  }

  stage::Player& player_;
  const bake::PlayableScene& playable_;
  Captured& captured_;
  std::map<std::tuple<std::uint64_t, std::uint32_t, const Affine*>, Source> sources_;
};

/// A track of a piece that has changed since the frame before.
struct Moved {
  std::size_t piece = 0;
  Track RigidPiece::* track = nullptr;
  vec4 Sample::* value = nullptr;
};

/// Adds one frame to every track. Returns those whose change may have been gradual or sudden.
std::vector<Moved> record(std::vector<RigidPiece>& pieces, const Samples& samples, int frame) {
  std::vector<Moved> moved;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    RigidPiece& piece = pieces[index];
    if (piece.scale.empty() && frame > 0) {
      piece.scale.add(0, vec4(0), true);
    }
    const bool appears = piece.scale.empty() || piece.scale.last() == vec4(0);
    piece.scale.add(frame, samples[index] ? samples[index]->scale : vec4(0), true);
    for (const Moved& part : {Moved{index, &RigidPiece::translation, &Sample::translation},
                              Moved{index, &RigidPiece::rotation, &Sample::rotation}}) {
      if (samples[index] && (piece.*part.track).add(frame, *samples[index].*part.value, appears) && !appears &&
          (piece.*part.track).size() > 1) {
        moved.push_back(part);
      }
    }
  }
  return moved;
}

} // namespace

Captured capture_motion(stage::Player& player, int frame_rate, const Task& task) {
  Captured captured{frame_rate, static_cast<int>(std::ceil(player.duration() * frame_rate - 1e-6))};
  Sampler sampler(player, captured);
  std::size_t keys = 0;
  for (int frame = 0; frame <= captured.last_frame; ++frame) {
    task.report("Recording poses", frame / (captured.last_frame + 1.0));
    const double now = frame;
    const std::vector<Moved> moved = record(captured.pieces, sampler.at(now / frame_rate), frame);
    if (moved.empty()) {
      continue;
    }
    // Quantized motion and the restart of a loop are jumps, which only a look between the frames can tell.
    const Samples after_start = sampler.at((now - 1 + Track::probe) / frame_rate);
    const Samples before_end = sampler.at((now - Track::probe) / frame_rate);
    for (const auto& [piece, track, value] : moved) {
      if (after_start[piece] && before_end[piece]) {
        (captured.pieces[piece].*track).classify_last(*after_start[piece].*value, *before_end[piece].*value);
      }
    }
    keys += moved.size();
    if (keys > most_keys) {
      throw Error(
          "That would be more than 20,000,000 poses. Use fewer shards, a shorter effect or a lower frame rate.");
    }
  }
  std::erase_if(captured.pieces, [](const RigidPiece& piece) { return piece.translation.empty(); });
  return captured;
}

} // namespace kakera::exporter
