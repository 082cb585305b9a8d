#include "bake/patterns.hpp"

#include "authoring/packing.hpp"
#include "authoring/settings.hpp"
#include "bake/baker.hpp"
#include "document/settings.hpp"
#include "fracture/cracks.hpp"
#include "importer/pixels.hpp"

namespace kakera::bake {
namespace {

/// Scales the columns and rows, or the spokes and rings, until the pattern has about the pieces that were asked for.
fracture::CrackSettings fitted(const fracture::CrackSettings& proportions) {
  const document::CrackSettings& own = proportions.layout;
  fracture::CrackSettings best = proportions;
  double least_error = HUGE_VAL;
  double factor = 1;
  for (int attempt = 0; attempt < 6 && own.pieces > 0 && own.points.empty(); ++attempt) {
    // The second of each pair makes up for the rounding of the first.
    const auto scale = [factor](int& first, int& second, int least_first) {
      const double product = first * std::max(second, 1) * factor;
      second = std::clamp<int>(std::lround(second * std::sqrt(factor)), std::min(second, 1), 100);
      first = std::clamp<int>(std::lround(product / std::max(second, 1)), least_first, 100);
    };
    fracture::CrackSettings trial = proportions;
    scale(trial.layout.columns, trial.layout.rows, 1);
    scale(trial.layout.spokes, trial.layout.rings, 3);
    const double ratio = own.pieces / static_cast<double>(fracture::crack_picture(trial, 16.0F / 9).pieces.size());
    if (std::abs(std::log(ratio)) < least_error) {
      least_error = std::abs(std::log(ratio));
      best = trial;
    }
    factor *= ratio;
  }
  return best;
}

/// Whether a piece of the pattern touches a pixel that is not clear.
bool covers_a_pixel(const fracture::Cracks& cracks, std::span<const std::uint32_t> piece,
                    const importer::Image& image) {
  const vec2 size(image.width, image.height);
  const auto corner = [&](std::size_t index) { return to_glm(cracks.corners[piece[index % piece.size()]]) * size; };
  Aabb box;
  for (std::size_t index = 0; index < piece.size(); ++index) {
    box.add(vec3(corner(index), 0));
  }
  const auto touches = [&](vec2 center) {
    for (std::size_t index = 0; index < piece.size(); ++index) {
      const vec2 edge = corner(index + 1) - corner(index);
      const vec2 arm = center - corner(index);
      if (edge.x * arm.y - edge.y * arm.x > (std::abs(edge.x) + std::abs(edge.y)) / 2) {
        return false;
      }
    }
    return true;
  };
  for (int y = static_cast<int>(box.low.y); y < std::min<int>(std::ceil(box.high.y), image.height); ++y) {
    for (int x = static_cast<int>(box.low.x); x < std::min<int>(std::ceil(box.high.x), image.width); ++x) {
      if (image.rgba[4 * importer::held_index(image, x, y) + 3] > 0 && touches(vec2(x, y) + 0.5F)) {
        return true;
      }
    }
  }
  return false;
}

fracture::CrackSettings crack_settings(const document::Scene& scene, const Node& shatter) {
  fracture::CrackSettings settings{.layout = settings_of<document::CrackSettings>(shatter),
                                   .impacts = {plain(get(shatter, &ShatterSettings::impact))},
                                   .seed = static_cast<std::uint32_t>(get(scene, &RootSettings::seed))};
  const Points& more = settings.layout.more_impacts;
  // Each web has as many pieces as the first, so more would pass the limit on pieces.
  for (const vec2 impact : std::span(more).first(std::min<std::size_t>(more.size(), 7))) {
    settings.impacts.push_back(plain(impact));
  }
  return fitted(settings);
}

} // namespace

bool has_holes(const importer::Image& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] < 255) {
      return true;
    }
  }
  return false;
}

std::vector<Node> bake_patterns(const document::Scene& scene, const Node& actor, float picture_aspect,
                                const importer::Image* outline) {
  const auto settings = crack_settings(scene, *actor.child(kinds::screen_shatter));
  std::vector<Node> patterns;
  for (const float aspect :
       actor.kind == kinds::screen ? std::vector{16.0F / 9, 1.0F, 9.0F / 16} : std::vector{picture_aspect}) {
    fracture::Cracks cracks = fracture::crack_picture(settings, aspect);
    // A picture that scrolls moves its holes.
    const auto is_clear = [&](const auto& piece) { return !covers_a_pixel(cracks, piece, *outline); };
    if (outline != nullptr && actor.child(kinds::uv_scroll) == nullptr &&
        !std::ranges::all_of(cracks.pieces, is_clear)) {
      std::erase_if(cracks.pieces, is_clear);
    }
    std::vector<std::uint32_t> outlines;
    for (const auto& piece : cracks.pieces) {
      outlines.push_back(piece.size());
      outlines.insert(outlines.end(), piece.begin(), piece.end());
    }
    Node& node = patterns.emplace_back(
        Node{std::string(kinds::pattern), aspect > 1 ? "wide" : (aspect < 1 ? "tall" : "square")});
    authoring::store(PatternSettings{aspect, authoring::bytes_of(cracks.corners), authoring::bytes_of(outlines)}, node);
  }
  return patterns;
}

Points crack_points(const bake::PlayableScene& playable, const document::Address& effect) {
  const Node& actor = *document::find(playable.scene, {effect[0]});
  float aspect = 16.0F / 9;
  if (actor.kind == kinds::sheet) {
    const auto picture = playable.picture(get(actor, &SheetSettings::image));
    aspect = picture ? static_cast<float>(picture->width) / picture->height : 1;
  }
  Points points;
  for (const Vec2 point :
       fracture::crack_points(crack_settings(playable.scene, *document::find(playable.scene, effect)), aspect)) {
    points.push_back(to_glm(point));
  }
  return points;
}

} // namespace kakera::bake
