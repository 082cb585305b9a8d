#include "core/wording.hpp"
#include "fracture/body.hpp"

#include <algorithm>

namespace kakera::fracture {
namespace {

/// Below this share of the model's size, a solid's mean thickness counts as a thin wall.
constexpr double thin_share = 0.025;
constexpr std::size_t most_compared_parts = 2000;

std::string counted(std::size_t count, const std::string& one, const std::string& many) {
  return std::to_string(count) + " " + (count == 1 ? one : many);
}

std::string length_text(double metres) {
  const double shown = metres < 1 ? metres * 1000 : metres;
  const double unit = std::pow(10, std::floor(std::log10(shown)) - 1);
  return number_text(std::round(shown / unit) * unit) + (metres < 1 ? " mm" : " m");
}

std::size_t overlapping(std::span<const Part> parts) {
  parts = parts.first(std::min(parts.size(), most_compared_parts));
  return std::ranges::count_if(parts, [&](const Part& a) {
    return std::ranges::any_of(parts, [&](const Part& b) {
      return &a != &b && glm::all(glm::lessThan(a.low, b.high)) && glm::all(glm::lessThan(b.low, a.high));
    });
  });
}

std::string choice(const Body& body, Mode asked, double thickness) {
  const auto solids = static_cast<std::size_t>(std::ranges::count_if(body.parts, &Part::solid));
  const std::size_t shells = body.parts.size() - solids;
  const std::string wall = "a wall of up to " + length_text(thickness);
  if (shells == 0) {
    return "It has an inside, so it is cut as a solid.";
  }
  if (asked == Mode::Shell) {
    return "Its surface is given " + wall + ", as asked.";
  }
  if (solids == 0) {
    return "It has no inside to cut, so it is broken as a shell with " + wall + ".";
  }
  return counted(solids, "closed part is", "closed parts are") + " cut solid. " +
         counted(shells, "part has no inside, and gets ", "parts have no inside, and get ") + wall + ".";
}

} // namespace

std::vector<std::string> describe(const Body& body, Mode asked, std::size_t crossed, double thickness) {
  const Findings& found = body.findings;
  std::vector<std::string> lines;
  const auto add = [&lines](std::size_t count, const std::string& one, const std::string& many) {
    if (count > 0) {
      lines.push_back(counted(count, one, many));
    }
  };
  lines.push_back((found.holes == 0 ? "The mesh is closed"
                                    : "The mesh is open, with " +
                                          counted(found.holes, "hole or loose edge", "holes or loose edges")) +
                  (body.parts.size() == 1 ? ", and in one part."
                                          : ", and in " + std::to_string(body.parts.size()) + " separate parts."));
  lines.push_back(choice(body, asked, thickness));
  add(found.filled, "hole was filled.", "holes were filled.");
  add(found.hollows, "hollow inside it is kept.", "hollows inside it are kept.");
  add(overlapping(body.parts), "part reaches into another's box.",
      "parts reach into each other's boxes. Each is cut by itself.");
  add(crossed, "part passes through itself where it is cut, so some inner faces overlap.",
      "parts pass through themselves where they are cut, so some inner faces overlap.");
  add(std::ranges::count_if(body.parts,
                            [&](const Part& p) { return p.solid && 2 * p.volume / p.area < thin_share * body.size(); }),
      "solid part has thin walls, so its shards are flakes.",
      "solid parts have thin walls, so their shards are flakes.");
  add(found.flat + found.doubled, "flat or doubled triangle was left out.", "flat or doubled triangles were left out.");
  add(found.turned, "triangle faced the wrong way, and was turned.", "triangles faced the wrong way, and were turned.");
  return lines;
}

} // namespace kakera::fracture
