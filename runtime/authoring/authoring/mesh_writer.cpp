#include "authoring/mesh_writer.hpp"

#include "authoring/prefix_writer.hpp"
#include "foundation/buckets.hpp"
#include "foundation/shared_mesh.hpp"
#include "shards/mesh_format.hpp"

#include <algorithm>
#include <unordered_map>

namespace kakera::authoring {
namespace {

using namespace mesh_format;

constexpr float steps_across_model = 32768;
/// Small parts that lie far apart need a finer grid than the whole model's size would give them.
constexpr float steps_across_shard = 1024;
/// A step is a quarter of a pixel of a picture of 4,096 pixels or, on cut faces, whose pictures repeat, of 1,024.
constexpr std::uint32_t model_uv_level = 14;
constexpr std::uint32_t cut_uv_level = 12;
constexpr std::uint32_t none = 0xFFFFFFFF;

/// Coarsens the grid until the largest coordinate has a count of steps that fits.
std::uint32_t level_within(std::uint32_t level, float largest) {
  while (level > 0 && largest / step_of(level) > 0x1p30F) {
    --level;
  }
  return level;
}

std::uint32_t position_level(const Shards& shards) {
  Aabb whole;
  std::vector<float> sizes;
  for (const Aabb& box : bounds_by_piece(shards.mesh)) {
    if (!box.empty()) {
      whole.add(box.low);
      whole.add(box.high);
      sizes.push_back(longest(box.high - box.low));
    }
  }
  float wanted = 0;
  if (!sizes.empty()) {
    const auto median = sizes.begin() + sizes.size() / 2;
    std::ranges::nth_element(sizes, median);
    wanted = std::min(longest(whole.high - whole.low) / steps_across_model, *median / steps_across_shard);
  }
  for (const Shard& shard : shards.shards) {
    for (const Vec3 point : shard.hull) {
      whole.add(to_glm(shard.center) + to_glm(point));
    }
  }
  std::uint32_t level = 0;
  while (level < finest_level && step_of(level) > wanted) {
    ++level;
  }
  return level_within(level, longest(glm::max(-whole.low, whole.high)));
}

std::uint32_t uv_level(const Mesh& mesh, const Section& section) {
  float largest = 0;
  for (const std::uint32_t index : std::span(mesh.indices).subspan(section.indices.first, section.indices.count)) {
    largest = std::max({largest, std::abs(mesh.vertices[index].uv.x), std::abs(mesh.vertices[index].uv.y)});
  }
  return level_within(section.material == cut_material ? cut_uv_level : model_uv_level, largest);
}

std::uint32_t rounded(float steps) { return static_cast<std::uint32_t>(std::lround(steps)); }

Steps<2> normal_steps(vec3 normal) {
  normal = direction_or(normal, y_axis);
  normal *= normal_reach / (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z));
  const float fold = std::max(-normal.z, 0.0F);
  return {rounded(normal.x + std::copysign(fold, normal.x)), rounded(normal.y + std::copysign(fold, normal.y))};
}

struct HashOfPlace {
  std::size_t operator()(const Steps<3>& place) const {
    return place[0] * 73856093U ^ place[1] * 19349663U ^ place[2] * 83492791U;
  }
};

class MeshWriter {
public:
  explicit MeshWriter(const Shards& shards) : shards_(shards), mesh_(shards.mesh) {}

  std::vector<std::uint8_t> write() {
    const std::uint32_t level = position_level(shards_);
    position_step_ = step_of(level);
    // The count of vertices comes first, and is known last.
    numbers_.write(Header, 0);
    numbers_.write(Header, level);
    write_runs();
    const Buckets by_shard(run_shards_, shards_.shards.size());
    for (std::uint32_t shard = 0; shard < shards_.shards.size(); ++shard) {
      last_at_ = decltype(last_at_)();
      for (const std::uint32_t run : by_shard[shard]) {
        write_triangles(runs_[run]);
      }
      write_hull(shards_.shards[shard]);
    }
    numbers_.replace_first(written_.size());
    return numbers_.bytes();
  }

private:
  struct Run {
    IndexRange indices;
    float uv_step;
  };
  struct Written {
    GridVertex vertex;
    float uv_step;
    std::uint32_t same_place; ///< It is the shard's last vertex before this one at its place, or none.
  };

  void write_difference(std::size_t kind, std::uint32_t difference) {
    numbers_.write(kind, prefix_code::zigzag(difference));
  }

  void write_runs() {
    for (const Section& section : mesh_.sections) {
      const std::uint32_t level = uv_level(mesh_, section);
      numbers_.write(Header, level);
      const std::uint32_t end = section.indices.first + section.indices.count;
      for (std::uint32_t first = section.indices.first, next = first; first < end; first = next) {
        const std::uint32_t shard = mesh_.vertices[mesh_.indices[first]].piece;
        while (next < end && mesh_.vertices[mesh_.indices[next]].piece == shard) {
          next += 3;
        }
        write_difference(RunShard, shard - (run_shards_.empty() ? 0 : run_shards_.back()));
        numbers_.write(RunLength, (next - first) / 3);
        run_shards_.push_back(shard);
        runs_.push_back({{first, next - first}, step_of(level)});
      }
    }
  }

  Steps<3> place_of(vec3 position) const {
    const vec3 steps = position / position_step_;
    return {rounded(steps.x), rounded(steps.y), rounded(steps.z)};
  }

  std::uint32_t last_at(const Steps<3>& place) const {
    const auto found = last_at_.find(place);
    return found == last_at_.end() ? none : found->second;
  }

  /// Gives the number of the vertex that equals this one on the grid, or none.
  std::uint32_t find(const GridVertex& vertex, float uv_step) const {
    // A cone's tip may have any number of vertices, and a few too many cost less than a long search.
    std::uint32_t known = last_at(vertex.position);
    for (int tries = 0; known != none && tries < 32; ++tries, known = written_[known].same_place) {
      if (written_[known].vertex == vertex && written_[known].uv_step == uv_step) {
        return known;
      }
    }
    return none;
  }

  void write_triangles(const Run& run) {
    for (std::uint32_t first = run.indices.first; first < run.indices.first + run.indices.count; first += 3) {
      const auto count = static_cast<std::uint32_t>(written_.size());
      std::uint32_t neighbour = count - 1;
      for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const Vertex& given = mesh_.vertices[mesh_.indices[first + corner]];
        const GridVertex vertex{place_of(to_glm(given.position)),
                                normal_steps(to_glm(given.normal)),
                                {rounded(given.uv.x / run.uv_step), rounded(given.uv.y / run.uv_step)},
                                given.color};
        // A corner can only refer to the vertices of earlier triangles.
        if (const std::uint32_t known = find(vertex, run.uv_step); known < count) {
          numbers_.write(FirstCorner + corner, count - known);
          neighbour = known;
        } else {
          numbers_.write(FirstCorner + corner, 0);
          written_.push_back({vertex, run.uv_step, last_at(vertex.position)});
          last_at_[vertex.position] = written_.size() - 1;
        }
      }
      for (std::uint32_t fresh = count; fresh < written_.size(); neighbour = fresh++) {
        write_vertex(fresh, neighbour == none ? GridVertex() : written_[neighbour].vertex);
      }
    }
  }

  void write_move(const Steps<3>& from, const Steps<3>& to) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      write_difference(PositionX + axis, to[axis] - from[axis]);
    }
  }

  void write_vertex(std::uint32_t index, const GridVertex& neighbour) {
    const GridVertex& vertex = written_[index].vertex;
    const std::uint32_t same_place = written_[index].same_place;
    const std::uint32_t changes =
        (same_place == none ? NewPlace : 0) | (vertex.normal != neighbour.normal ? NewNormal : 0) |
        (vertex.uv != neighbour.uv ? NewUv : 0) | (vertex.color != neighbour.color ? NewColor : 0);
    numbers_.write(Changes, changes);
    if ((changes & NewPlace) != 0) {
      write_move(neighbour.position, vertex.position);
    } else {
      numbers_.write(SamePlace, index - same_place);
    }
    for (std::size_t i = 0; i < 2 && (changes & NewNormal) != 0; ++i) {
      write_difference(Normal, vertex.normal[i] - neighbour.normal[i]);
    }
    for (std::size_t i = 0; i < 2 && (changes & NewUv) != 0; ++i) {
      write_difference(Uv, vertex.uv[i] - neighbour.uv[i]);
    }
    if ((changes & NewColor) != 0) {
      const auto change = [&](std::size_t i) -> std::uint32_t { return vertex.color[i] - neighbour.color[i]; };
      write_difference(Red, change(0));
      write_difference(OtherChannel, change(1) - change(0));
      write_difference(OtherChannel, change(2) - change(0));
      write_difference(OtherChannel, change(3));
    }
  }

  void write_hull(const Shard& shard) {
    Steps<3> last = written_.empty() ? Steps<3>{} : written_.back().vertex.position;
    for (const Vec3 point : shard.hull) {
      const Steps<3> place = place_of(to_glm(shard.center) + to_glm(point));
      const std::uint32_t known = last_at(place);
      numbers_.write(HullPoint, known == none ? 0 : written_.size() - known);
      if (known == none) {
        write_move(last, place);
      }
      last = place;
    }
  }

  const Shards& shards_;
  const Mesh& mesh_;
  prefix_code::Writer numbers_{KindCount};
  float position_step_ = 1;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> run_shards_;
  std::vector<Written> written_;
  std::unordered_map<Steps<3>, std::uint32_t, HashOfPlace> last_at_; ///< It holds only the shard being written.
};

} // namespace

std::vector<std::uint8_t> write_mesh(const Shards& shards) {
  const std::vector<std::uint8_t> numbers = MeshWriter(shards).write();
  const std::uint32_t sum = checksum(numbers);
  std::vector<std::uint8_t> bytes(sizeof sum + numbers.size());
  std::memcpy(bytes.data(), &sum, sizeof sum);
  std::ranges::copy(numbers, bytes.begin() + sizeof sum);
  return bytes;
}

} // namespace kakera::authoring
