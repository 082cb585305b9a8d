#include "authoring/mesh_writer.hpp"
#include "authoring/prefix_writer.hpp"
#include "foundation/random.hpp"
#include "playing.hpp"
#include "schema/json.hpp"
#include "shards/mesh_format.hpp"
#include "shards/mesh_reader.hpp"

#include <map>

namespace kakera {
namespace {

using ::testing::HasSubstr;
using Buffer = std::vector<std::uint8_t>;

/// A broken box whose normals, UVs and colours are all different.
Shards varied_shards(std::uint32_t count, float size = 1, vec3 corner = vec3(0.013F)) {
  Shards shards = break_into_pyramids(box(corner, corner + vec3(1, 0.7F, 0.3F) * size), {.shards = count});
  for (std::uint32_t index = 0; Vertex & vertex : shards.mesh.vertices) {
    const Random random(1, index++);
    vertex.normal = plain(random.direction(0));
    vertex.uv = {40 * random.either_way(2), random.unit(3)};
    for (std::uint32_t channel = 0; channel < 4; ++channel) {
      vertex.color[channel] = static_cast<std::uint8_t>(256 * random.unit(4 + channel));
    }
  }
  return shards;
}

/// Reads the bytes as the mesh of shards with the sections and centres of `like`. Returns what is wrong.
std::string read_like(const Shards& like, const Buffer& bytes, Shards& shards, std::size_t room = 1U << 24U) {
  shards = {{.sections = like.mesh.sections}};
  std::vector<PackedShard> records;
  for (const Shard& shard : like.shards) {
    records.push_back({.hull_points = static_cast<std::uint16_t>(shard.hull.size())});
    shards.shards.push_back({shard.center});
  }
  const char* fault = read_mesh(bytes, records, room, shards);
  fault = fault != nullptr ? fault : fault_in(shards);
  return fault != nullptr ? fault : "";
}

Shards written_and_read(const Shards& shards) {
  Shards read;
  EXPECT_EQ(read_like(shards, authoring::write_mesh(shards), read), "");
  return read;
}

Buffer with_new_checksum(Buffer bytes) {
  const std::uint32_t sum = mesh_format::checksum(std::span(bytes).subspan(sizeof sum));
  std::memcpy(bytes.data(), &sum, sizeof sum);
  return bytes;
}

TEST(PrefixCode, ReadsNumbersOfEveryWidthHoweverRare) {
  std::vector<std::uint32_t> numbers(5000, 3);
  for (std::uint32_t width = 0; width < 32; ++width) {
    numbers.insert(numbers.end(), {width, 1U << width, ~0U >> width});
  }
  prefix_code::Writer writer(2);
  for (const std::uint32_t number : numbers) {
    writer.write(1, number);
  }
  const Buffer bytes = writer.bytes();
  EXPECT_LT(bytes.size(), 5000 / 8 + 400);
  prefix_code::Reader reader(bytes);
  ASSERT_TRUE(reader.read_codes(2));
  for (const std::uint32_t number : numbers) {
    ASSERT_EQ(reader.read(1), number);
  }
  EXPECT_TRUE(reader.at_end());
}

TEST(CompressedMesh, KeepsEveryCornerInOrderWithinItsTolerancesAtAnyScale) {
  for (const auto& [size, offset] : {std::pair(1.0F, 0.013F), {1e-3F, -4e-4F}, {3e4F, -1e4F}, {1.0F, 90.0F}}) {
    const Shards given = varied_shards(60, size, vec3(offset));
    const Shards read = written_and_read(given);
    const float reach = size / 32768;
    ASSERT_EQ(read.mesh.indices.size(), given.mesh.indices.size());
    for (std::size_t i = 0; i < given.mesh.indices.size(); ++i) {
      const Vertex& before = given.mesh.vertices[given.mesh.indices[i]];
      const Vertex& after = read.mesh.vertices[read.mesh.indices[i]];
      ASSERT_LT(apart(before.position, after.position), reach);
      ASSERT_LT(apart(before.normal, after.normal), glm::radians(0.25));
      ASSERT_LT(apart(before.uv, after.uv), 0.75 / 4096);
      ASSERT_EQ(before.color, after.color);
      ASSERT_EQ(before.piece, after.piece);
    }
    for (std::size_t shard = 0; shard < given.shards.size(); ++shard) {
      for (std::size_t i = 0; i < given.shards[shard].hull.size(); ++i) {
        ASSERT_LT(apart(given.shards[shard].hull[i], read.shards[shard].hull.at(i)), reach);
      }
    }
  }
}

TEST(CompressedMesh, CornersThatMetStillMeetExactly) {
  const Shards given = varied_shards(200);
  const Shards read = written_and_read(given);
  std::map<std::array<float, 3>, Vertex> first_at;
  int across_shards = 0;
  for (std::size_t i = 0; i < given.mesh.indices.size(); ++i) {
    const auto [x, y, z] = given.mesh.vertices[given.mesh.indices[i]].position;
    const Vertex& vertex = read.mesh.vertices[read.mesh.indices[i]];
    const Vertex& first = first_at.try_emplace({x, y, z}, vertex).first->second;
    ASSERT_EQ(vertex.position, first.position);
    across_shards += vertex.piece != first.piece ? 1 : 0;
  }
  EXPECT_GT(across_shards, 200);
}

TEST(CompressedMesh, SmallShardsThatLieFarApartKeepTheirShapes) {
  Shards given = varied_shards(12, 0.01F);
  for (Vertex& vertex : given.mesh.vertices) {
    vertex.position.x += vertex.piece == 0 ? 200.0F : 0;
  }
  const Shards read = written_and_read(given);
  for (std::size_t i = 0; i < given.mesh.indices.size(); ++i) {
    ASSERT_LT(
        apart(given.mesh.vertices[given.mesh.indices[i]].position, read.mesh.vertices[read.mesh.indices[i]].position),
        1e-5);
  }
}

TEST(CompressedMesh, LeavesOutVerticesThatAreUnusedOrRepeated) {
  const Shards clean = varied_shards(20);
  Shards untidy = clean;
  for (std::uint32_t& index : untidy.mesh.indices) {
    untidy.mesh.vertices.push_back(clean.mesh.vertices[index]);
    index = untidy.mesh.vertices.size() - 1;
  }
  EXPECT_EQ(authoring::write_mesh(untidy), authoring::write_mesh(clean));
}

TEST(CompressedMesh, ShardsThatAreNotFiniteAreNotWritten) {
  Shards shards = varied_shards(12);
  shards.mesh.vertices[3].uv.x = NAN;
  BakedSettings baked;
  EXPECT_THAT(authoring::pack(shards, baked), HasSubstr("not finite"));
}

TEST(CompressedMesh, AChangeToAnyByteIsRefusedAndSoIsEveryTruncation) {
  const Shards given = varied_shards(6);
  const Buffer whole = authoring::write_mesh(given);
  Shards read;
  for (std::uint32_t at = 0; at < whole.size(); ++at) {
    Buffer changed = whole;
    changed[at] ^= 1U << at % 8;
    ASSERT_THAT(read_like(given, changed, read), HasSubstr("checksum")) << at;
    const Buffer cut(whole.begin(), whole.begin() + at);
    ASSERT_NE(read_like(given, at < 4 ? cut : with_new_checksum(cut), read), "") << at;
  }
}

TEST(CompressedMesh, DamageThatPassesTheChecksumIsRefusedOrGivesValidShards) {
  const Shards given = varied_shards(12);
  const Buffer whole = authoring::write_mesh(given);
  std::map<std::string, int> outcomes;
  for (std::uint32_t trial = 0; trial < 2000; ++trial) {
    const Random random(7, trial);
    Buffer changed = whole;
    changed[static_cast<std::size_t>(random.unit(0) * whole.size())] ^= 1U << trial % 8;
    Shards read;
    const std::string fault = read_like(given, with_new_checksum(changed), read);
    ++outcomes[fault];
    if (fault.empty()) {
      ASSERT_TRUE(is_place(ShardSet(std::make_shared<Shards>(read)).high)) << trial;
    }
  }
  EXPECT_GT(outcomes[""], 100);
  EXPECT_GT(outcomes["The mesh has a code that cannot be read."], 100);
  EXPECT_GT(outcomes["The mesh does not fit its sections and shards."], 100);
}

TEST(CompressedMesh, CountsAreCheckedBeforeAnythingIsAllocated) {
  Shards given = varied_shards(12);
  const Buffer bytes = authoring::write_mesh(given);
  Shards read;
  EXPECT_THAT(read_like(given, bytes, read, 1000), HasSubstr("256 MB"));
  given.mesh.sections[0].indices.count = 0xFFFFFFFF;
  EXPECT_THAT(read_like(given, bytes, read), HasSubstr("too short"));
  EXPECT_TRUE(read.mesh.indices.empty());
}

TEST(LongStrings, AreReadAsThePlainParserReadsThem) {
  const std::string digits = std::string(300, 'A') + "+/9=";
  for (std::string text : {R"({"a": "@", "b": ["@", "x@"]})", R"({"@": 1})", R"(["say \"@", "\\", "@"])",
                           R"(["\u00000", "@"])", R"([/* "@" */ "@"])", "[\"a\"//@\"\n]", R"("@")"}) {
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
      text.replace(at, 1, digits);
    }
    std::string error;
    EXPECT_TRUE(parse_json(text, error) == std::optional(Json::parse(text, nullptr, true, true))) << text << error;
  }
}

TEST(LongStrings, DoNotMoveTheColumnOfAFault) {
  std::string error;
  EXPECT_FALSE(parse_json("[\"" + std::string(300, 'A') + "\", ?]", error));
  EXPECT_THAT(error, HasSubstr("column 306"));
}

} // namespace
} // namespace kakera
