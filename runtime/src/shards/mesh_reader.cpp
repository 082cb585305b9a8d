#include "shards/mesh_reader.hpp"

#include "foundation/buckets.hpp"
#include "shards/mesh_format.hpp"
#include "shards/prefix_code.hpp"

namespace kakera {
namespace {

using namespace mesh_format;

/// Each step returns whether what it read is in range.
class MeshReader {
public:
  MeshReader(prefix_code::Reader& numbers, Shards& shards) : numbers_(numbers), shards_(shards), mesh_(shards.mesh) {}

  /// The mesh must have room for just the vertices and indices that it is to hold.
  bool read(std::span<const PackedShard> records) {
    if (!read_step(position_step_) || !read_runs()) {
      return false;
    }
    grid_ = std::vector<GridVertex>(mesh_.vertices.size() + 1);
    const Buckets by_shard(run_shards_, records.size());
    for (shard_ = 0; shard_ < records.size(); ++shard_) {
      first_of_shard_ = count_;
      for (const std::uint32_t run : by_shard[shard_]) {
        if (!read_triangles(runs_[run])) {
          return false;
        }
      }
      if (!read_hull(records[shard_].hull_points)) {
        return false;
      }
    }
    return count_ == mesh_.vertices.size();
  }

private:
  struct Run {
    IndexRange indices;
    float uv_step;
  };

  bool read_step(float& step) {
    const std::uint32_t level = numbers_.read(Header);
    step = step_of(glm::min(level, finest_level));
    return level <= finest_level;
  }

  std::uint32_t difference(std::size_t kind) { return prefix_code::unzigzag(numbers_.read(kind)); }

  bool read_runs() {
    std::uint32_t shard = 0;
    std::uint32_t first = 0;
    for (const Section& section : mesh_.sections) {
      float uv_step = 0;
      if (!read_step(uv_step)) {
        return false;
      }
      for (std::uint32_t left = section.indices.count / 3; left > 0;) {
        shard += difference(RunShard);
        const std::uint32_t triangles = numbers_.read(RunLength);
        if (shard >= shards_.shards.size() || triangles == 0 || triangles > left) {
          return false;
        }
        run_shards_.push_back(shard);
        runs_.push_back({{first, 3 * triangles}, uv_step});
        first += 3 * triangles;
        left -= triangles;
      }
    }
    return first == mesh_.indices.size();
  }

  /// Whether the vertex that lies so far back, where 1 is the last, belongs to this shard.
  bool is_own(std::uint32_t back) const { return back - 1 < count_ - first_of_shard_; }
  /// Before the first vertex comes a blank one, for it to be coded against.
  const GridVertex& earlier(std::uint32_t back) const { return grid_[count_ + 1 - back]; }

  bool read_triangles(const Run& run) {
    for (std::uint32_t first = run.indices.first; first < run.indices.first + run.indices.count; first += 3) {
      std::uint32_t fresh = 0;
      std::uint32_t neighbour = 1;
      for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t back = numbers_.read(FirstCorner + corner);
        if (back != 0 && !is_own(back)) {
          return false;
        }
        mesh_.indices[first + corner] = back == 0 ? count_ + fresh++ : count_ - back;
        neighbour = back == 0 ? neighbour : back;
      }
      for (; fresh > 0; --fresh, neighbour = 1) {
        if (count_ == mesh_.vertices.size() || !read_vertex(earlier(neighbour), run.uv_step)) {
          return false;
        }
      }
    }
    return true;
  }

  void move(Steps<3>& position) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      position[axis] += difference(PositionX + axis);
    }
  }

  bool read_vertex(const GridVertex& neighbour, float uv_step) {
    GridVertex& vertex = grid_[count_ + 1] = neighbour;
    const std::uint32_t changes = numbers_.read(Changes);
    if ((changes & NewPlace) != 0) {
      move(vertex.position);
    } else if (const std::uint32_t back = numbers_.read(SamePlace); is_own(back)) {
      vertex.position = earlier(back).position;
    } else {
      return false;
    }
    if ((changes & NewNormal) != 0) {
      vertex.normal[0] += difference(Normal);
      vertex.normal[1] += difference(Normal);
    }
    if ((changes & NewUv) != 0) {
      vertex.uv[0] += difference(Uv);
      vertex.uv[1] += difference(Uv);
    }
    if ((changes & NewColor) != 0) {
      // Most colours are greys, so green and blue are coded against the change of red.
      const std::uint32_t red = difference(Red);
      vertex.color[0] += red;
      vertex.color[1] += red + difference(OtherChannel);
      vertex.color[2] += red + difference(OtherChannel);
      vertex.color[3] += difference(OtherChannel);
    }
    mesh_.vertices[count_++] = {plain(position_of(vertex.position, position_step_)),
                                plain(normal_of(vertex.normal)),
                                {signed_value(vertex.uv[0]) * uv_step, signed_value(vertex.uv[1]) * uv_step},
                                vertex.color,
                                shard_};
    return true;
  }

  bool read_hull(std::size_t points) {
    Shard& shard = shards_.shards[shard_];
    shard.hull = std::vector<Vec3>(points);
    Steps<3> position = earlier(1).position;
    for (Vec3& point : shard.hull) {
      if (const std::uint32_t back = numbers_.read(HullPoint); back == 0) {
        move(position);
      } else if (is_own(back)) {
        position = earlier(back).position;
      } else {
        return false;
      }
      point = plain(position_of(position, position_step_) - to_glm(shard.center));
    }
    return true;
  }

  prefix_code::Reader& numbers_;
  Shards& shards_;
  Mesh& mesh_;
  float position_step_ = 1;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> run_shards_;
  std::vector<GridVertex> grid_;
  std::uint32_t count_ = 0; ///< This many vertices have been read.
  std::uint32_t shard_ = 0;
  std::uint32_t first_of_shard_ = 0;
};

} // namespace

const char* read_mesh(std::span<const std::uint8_t> bytes, std::span<const PackedShard> records, std::size_t room,
                      Shards& shards) {
  std::uint32_t sum = 0;
  if (bytes.size() < sizeof sum) {
    return "The mesh is cut short.";
  }
  std::memcpy(&sum, bytes.data(), sizeof sum);
  bytes = bytes.subspan(sizeof sum);
  if (sum != checksum(bytes)) {
    return "The mesh is damaged: it does not match its checksum.";
  }
  prefix_code::Reader numbers(bytes);
  if (!numbers.read_codes(KindCount)) {
    return "The mesh has a code that cannot be read.";
  }
  const std::uint64_t vertices = numbers.read(Header);
  std::uint64_t indices = 0;
  std::uint64_t hull_points = 0;
  for (const Section& section : shards.mesh.sections) {
    indices += section.indices.count;
  }
  for (const PackedShard& record : records) {
    hull_points += record.hull_points;
  }
  // A vertex is three numbers or more, and a number one bit or more. So the size of the data bounds what is allocated.
  if (3 * vertices + indices + hull_points > 8 * std::uint64_t{bytes.size()}) {
    return "The mesh is too short for what it counts.";
  }
  if (vertices * sizeof(Vertex) + indices * sizeof(std::uint32_t) + hull_points * sizeof(Vec3) > room) {
    return "The meshes take more than 256 MB when they are unpacked. Use fewer shards or triangles.";
  }
  shards.mesh.vertices = std::vector<Vertex>(vertices);
  shards.mesh.indices = std::vector<std::uint32_t>(indices);
  const bool in_range = MeshReader(numbers, shards).read(records);
  if (numbers.overrun()) {
    return "The mesh is cut short.";
  }
  return in_range && numbers.at_end() ? nullptr : "The mesh does not fit its sections and shards.";
}

} // namespace kakera
