#include "bake/sprite_pieces.hpp"

#include "authoring/random.hpp"
#include "bake/played_preset.hpp"
#include "document/common_fields.hpp"
#include "importer/pixels.hpp"
#include "platform/error.hpp"

#include <algorithm>
#include <queue>

namespace kakera::bake {
namespace {

/// A larger picture is cut in square cells of several pixels.
constexpr int most_cells = 128;
constexpr int clear = -2;
constexpr int unclaimed = -1;

/// One frame of a picture, with the piece that each cell belongs to.
struct Grid {
  glm::ivec2 first_pixel{0};
  glm::ivec2 pixels{1};
  int cell = 1;
  glm::ivec2 size{1};
  std::vector<int> pieces;
  int piece_count = 0;

  glm::ivec2 place(int index) const { return {index % size.x, index / size.x}; }
};

Grid grid_of(const importer::Image& image, const SpriteSettings& sprite, glm::ivec2 frame) {
  Grid grid;
  const glm::ivec2 whole(image.width, image.height);
  const glm::ivec2 frames(sprite.frame_columns, sprite.frame_rows);
  grid.first_pixel = whole * frame / frames;
  grid.pixels = glm::max(whole * (frame + 1) / frames - grid.first_pixel, 1);
  grid.cell = (std::max(grid.pixels.x, grid.pixels.y) + most_cells - 1) / most_cells;
  grid.size = (grid.pixels + grid.cell - 1) / grid.cell;
  grid.pieces.assign(static_cast<std::size_t>(grid.size.x) * grid.size.y, clear);
  for (int y = 0; y < grid.pixels.y; ++y) {
    for (int x = 0; x < grid.pixels.x; ++x) {
      const std::size_t pixel = importer::held_index(image, grid.first_pixel.x + x, grid.first_pixel.y + y);
      if (image.rgba[4 * pixel + 3] > 0) {
        grid.pieces[y / grid.cell * grid.size.x + x / grid.cell] = unclaimed;
      }
    }
  }
  return grid;
}

/// Each seed is the best of a few tries at being far from the others, so that no piece is a stray pixel.
std::vector<int> pick_seeds(const Grid& grid, std::span<const int> solid, const document::SpriteCutSettings& cut,
                            vec2 impact, std::uint32_t seed) {
  std::vector<int> seeds;
  const float reach = glm::length(vec2(grid.size));
  for (std::uint32_t index = 0; index < std::min<std::size_t>(cut.shards, solid.size()); ++index) {
    std::pair best(0.0F, unclaimed);
    for (std::uint32_t attempt = 0; attempt < 6; ++attempt) {
      const int cell = solid[static_cast<std::size_t>(Random(seed, index).unit(attempt) * double(solid.size()))];
      float room = reach;
      for (const int other : seeds) {
        room = std::min(room, glm::distance(vec2(grid.place(cell)), vec2(grid.place(other))));
      }
      const float away = glm::distance(vec2(grid.place(cell)), impact) / reach;
      best = std::max(best, {room / (1 + 20 * cut.focus * away), cell});
    }
    if (best.first > 0) {
      seeds.push_back(best.second);
    }
  }
  return seeds;
}

/// Grows a piece from each seed through the cells that touch, so that no piece jumps a gap.
void grow(Grid& grid, std::span<const int> seeds) {
  using Claim = std::tuple<int, int, int>; // It holds the squared distance, the cell and the index of its seed.
  std::priority_queue<Claim, std::vector<Claim>, std::greater<>> claims;
  for (int index = 0; index < std::ssize(seeds); ++index) {
    claims.emplace(0, seeds[index], index);
  }
  while (!claims.empty()) {
    const auto [distance, cell, index] = claims.top();
    claims.pop();
    if (grid.pieces[cell] != unclaimed) {
      continue;
    }
    grid.pieces[cell] = grid.piece_count + index;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const glm::ivec2 next = grid.place(cell) + glm::ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
      const glm::ivec2 arm = next - grid.place(seeds[index]);
      if (next == glm::clamp(next, glm::ivec2(0), grid.size - 1)) {
        claims.emplace(arm.x * arm.x + arm.y * arm.y, next.y * grid.size.x + next.x, index);
      }
    }
  }
  grid.piece_count += static_cast<int>(seeds.size());
}

/// Each run of a piece's cells in a row becomes one quad.
Shards shards_of(const Grid& grid, vec2 picture, vec2 metres) {
  Shards shards{.shards = std::vector<Shard>(grid.piece_count)};
  std::vector<std::vector<std::uint32_t>> triangles(grid.piece_count);
  std::vector<Aabb> boxes(grid.piece_count);
  const float thickness = 0.1F * metres.y;
  for (int first = 0, end = 0; first < std::ssize(grid.pieces); first = end) {
    const int piece = grid.pieces[first];
    for (end = first + 1; end % grid.size.x != 0 && grid.pieces[end] == piece;) {
      ++end;
    }
    if (piece == clear) {
      continue;
    }
    const vec2 from = grid.place(first) * grid.cell;
    const vec2 to = glm::min((grid.place(end - 1) + 1) * grid.cell, grid.pixels);
    const auto in_metres = [&](vec2 pixel) {
      return vec3((pixel / vec2(grid.pixels) - 0.5F) * vec2(metres.x, -metres.y), 0);
    };
    const auto corner = static_cast<std::uint32_t>(shards.mesh.vertices.size());
    for (const vec2 pixel : {vec2(from.x, to.y), to, vec2(to.x, from.y), from}) {
      shards.mesh.vertices.push_back({.position = plain(in_metres(pixel)),
                                      .normal = {0, 0, 1},
                                      .uv = plain((vec2(grid.first_pixel) + pixel) / picture),
                                      .piece = static_cast<std::uint32_t>(piece)});
      boxes[piece].add(in_metres(pixel));
    }
    triangles[piece].insert(triangles[piece].end(), {corner, corner + 1, corner + 2, corner, corner + 2, corner + 3});
    const vec3 sides = glm::abs(in_metres(to) - in_metres(from));
    shards.shards[piece].volume += sides.x * sides.y * thickness;
  }
  for (int piece = 0; piece < grid.piece_count; ++piece) {
    shards.mesh.indices.insert(shards.mesh.indices.end(), triangles[piece].begin(), triangles[piece].end());
    const vec3 half = (boxes[piece].high - boxes[piece].low + z_axis * thickness) / 2.0F;
    shards.shards[piece].center = plain((boxes[piece].low + boxes[piece].high) / 2.0F);
    for (int corner = 0; corner < 8; ++corner) {
      shards.shards[piece].hull.push_back(
          plain(half * (2.0F * vec3(glm::ivec3(corner, corner / 2, corner / 4) % 2) - 1.0F)));
    }
  }
  shards.mesh.sections = {{{0, static_cast<std::uint32_t>(shards.mesh.indices.size())}}};
  return shards;
}

/// It has no shards when the frame is clear all over.
FracturedModel cut_sprite(const Node& actor, const importer::Image& image, double seconds, std::uint32_t seed) {
  const auto sprite = settings_of<SpriteSettings>(actor);
  const Node& effect = *actor.child(kinds::sprite_shatter);
  Grid grid = grid_of(image, sprite, sprite.frame_at(seconds, 0));
  std::vector<int> solid;
  for (int cell = 0; cell < std::ssize(grid.pieces); ++cell) {
    if (grid.pieces[cell] == unclaimed) {
      solid.push_back(cell);
    }
  }
  const vec3 impact = get(effect, &ExplodeSettings::impact);
  grow(grid, pick_seeds(grid, solid, settings_of<document::SpriteCutSettings>(effect),
                        vec2(impact.x, 1 - impact.y) * vec2(grid.size), seed));
  // An island that no seed fell on is a piece of its own.
  for (const int cell : solid) {
    if (grid.pieces[cell] == unclaimed) {
      grow(grid, {&cell, 1});
    }
  }
  const vec2 picture(image.width, image.height);
  const float aspect = picture.x / picture.y;
  const float frame_aspect = aspect * static_cast<float>(sprite.frame_rows) / static_cast<float>(sprite.frame_columns);
  FracturedModel cut{shards_of(grid, picture, vec2(frame_aspect, 1) * sprite.size)};
  if (const char* fault = solid.empty() ? nullptr : authoring::pack(cut.shards, cut.packed)) {
    throw Error(fault);
  }
  cut.packed.aspect = aspect;
  return cut;
}

} // namespace

std::map<std::uint32_t, FracturedModel> cut_sprites(const document::Scene& scene, const SceneAssets& assets,
                                                    const Node& preset_tree, std::vector<Diagnostic>& problems) {
  std::map<std::uint32_t, FracturedModel> cuts;
  std::optional<PlayedPreset> played;
  for (std::uint32_t index = 0; index < assets.models.size(); ++index) {
    const Node& actor = scene.children[index];
    const auto image = assets.picture(document::image_of(actor));
    if (!image || document::enabled_effect(actor, kinds::sprite_shatter) == nullptr) {
      continue;
    }
    if (!played) {
      played = play_to_end(scene, preset_tree);
    }
    const auto broken = played ? authoring::as_it_broke(played->instance, index) : std::nullopt;
    const auto seed = static_cast<std::uint32_t>(get(scene, &RootSettings::seed));
    if (FracturedModel cut = cut_sprite(actor, *image, broken ? broken->time : 0, seed); !cut.shards.shards.empty()) {
      cuts.emplace(index, std::move(cut));
    } else {
      problems.push_back({Severity::Error, document::pointer_to(scene, {index}),
                          "The picture is clear all over when it breaks, so there is nothing to shatter."});
    }
  }
  return cuts;
}

Node sprite_surface(const Node& actor, const std::string& picture_file) {
  const auto sprite = settings_of<SpriteSettings>(actor);
  Node node{std::string(kinds::surface), "picture"};
  authoring::store(SurfaceSettings{.look = SurfaceLook::Opaque, .wrap = Wrap::Clamp, .texture = picture_file}, node);
  authoring::store(MaterialFactors({.blend = blend_of(sprite.blend), .double_sided = true, .crisp = sprite.crisp}),
                   node);
  return node;
}

} // namespace kakera::bake
