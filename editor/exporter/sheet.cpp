#include "exporter/outputs.hpp"
#include "exporter/sprite_plan.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/path_lookup.hpp"

#include <QPainter>
#include <nlohmann/json.hpp>

namespace kakera::exporter {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int largest_sheet = 16384;
constexpr const char* app_name = "Kakera";

struct Cell {
  QImage image;
  QPoint offset; ///< Where the image lies in its untrimmed frame.
  int animation = 0;
  QPoint place; ///< Where it lies in the sheet.
};

/// The designer never named the atlas, so it may replace only an earlier atlas of the same sheet.
void check_atlas(const fs::path& atlas, const fs::path& sheet) {
  if (!PathLookup::is_file(atlas)) {
    return;
  }
  const auto old = nlohmann::json::parse(read_file(atlas), nullptr, false, true);
  const auto meta = [&old](const char* key) {
    const nlohmann::json::json_pointer pointer(std::string("/meta/") + key);
    return old.contains(pointer) && old[pointer].is_string() ? old[pointer].get<std::string>() : "";
  };
  const fs::path its_sheet = atlas.parent_path() / meta("image");
  std::error_code unknown;
  if (meta("app") != app_name || (PathLookup::is_file(its_sheet) && !fs::equivalent(its_sheet, sheet, unknown))) {
    throw WriteError(atlas.string() + ": The atlas of " + sheet.filename().string() +
                     " would replace this file, which is not its earlier atlas. Move it, or give the sheet another "
                     "name.");
  }
}

[[noreturn]] void refuse_size(const Job& job) {
  throw Error(job.path.string() +
              ": The sheet would be over 16,384 pixels a side. Use smaller or fewer frames, or a sequence.");
}

/// Places the cells in rows of `columns` or, with 0, in a row for each animation. Returns the sheet's size.
QSize place_in_rows(std::vector<Cell>& cells, int columns, int padding) {
  QSize sheet(0, padding);
  QPoint next;
  for (int index = 0; index < std::ssize(cells); ++index) {
    Cell& cell = cells[index];
    if (columns > 0 ? index % columns == 0 : index == 0 || cell.animation != cells[index - 1].animation) {
      next = {padding, sheet.height()};
    }
    cell.place = next;
    next.rx() += cell.image.width() + padding;
    sheet = sheet.expandedTo({next.x(), next.y() + cell.image.height() + padding});
  }
  return sheet;
}

/// Unless columns are asked for, each animation gets a row where that fits, and otherwise the sheet is about square.
QSize lay_out(std::vector<Cell>& cells, const SheetOptions& options) {
  if (options.columns > 0) {
    return place_in_rows(cells, options.columns, options.padding);
  }
  if (const QSize rows = place_in_rows(cells, 0, options.padding);
      cells.back().animation > 0 && std::max(rows.width(), rows.height()) <= largest_sheet) {
    return rows;
  }
  QSizeF sum(0, 0);
  for (const Cell& cell : cells) {
    sum += cell.image.size();
  }
  const auto total = static_cast<int>(cells.size());
  return place_in_rows(cells, std::clamp<int>(std::lround(std::sqrt(total * sum.height() / sum.width())), 1, total),
                       options.padding);
}

Json rectangle(QRect rect) { return {{"x", rect.x()}, {"y", rect.y()}, {"w", rect.width()}, {"h", rect.height()}}; }

Json frame_entry(const Cell& cell, const FrameFormat& format) {
  return {{"frame", rectangle({cell.place, cell.image.size()})},
          {"rotated", false},
          {"trimmed", cell.image.size() != format.size},
          {"spriteSourceSize", rectangle({cell.offset, cell.image.size()})},
          {"sourceSize", {{"w", format.size.width()}, {"h", format.size.height()}}},
          {"duration", std::lround(1000.0 / format.rate)}};
}

std::string atlas_text(const Job& job, const SpritePlan& plan, const std::vector<Cell>& cells, QSize sheet) {
  Json frames = Json::object();
  Json tags = Json::array();
  // PixiJS builds its animations from this object alone.
  Json animations = Json::object();
  for (int index = 0; index < std::ssize(cells); ++index) {
    const std::string name = frame_file(job.path, index).filename().string();
    const std::string& tag = plan.animations[cells[index].animation].name;
    frames[name] = frame_entry(cells[index], plan.format);
    if (!animations.contains(tag)) {
      tags.push_back({{"name", tag}, {"from", index}, {"to", index}, {"direction", "forward"}});
    }
    tags.back()["to"] = index;
    animations[tag].push_back(name);
  }
  // Phaser looks a tag's frames up by their numbers, so each frame has its number as a second name.
  for (std::size_t index = 0; index < cells.size(); ++index) {
    frames[std::to_string(index)] = frame_entry(cells[index], plan.format);
  }
  Json atlas{{"frames", frames},
             {"animations", animations},
             {"meta",
              {{"app", app_name},
               {"image", job.path.filename().string()},
               {"format", "RGBA8888"},
               {"size", {{"w", sheet.width()}, {"h", sheet.height()}}},
               {"scale", "1"},
               {"frameTags", tags}}}};
  if (plan.scale) {
    atlas["meta"]["pixelsPerMetre"] = plan.scale->pixels_per_metre;
    atlas["meta"]["pivot"] = {{"x", plan.scale->pivot.x()}, {"y", plan.scale->pivot.y()}};
  }
  return atlas.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace

void write_sheet(const Job& job, const bake::Baked& baked, FileTransaction& files, std::vector<Diagnostic>& warnings) {
  const fs::path atlas = fs::path(job.path).replace_extension(".json");
  files.check(atlas);
  check_atlas(atlas, job.path);
  const SpritePlan plan = plan_sprites(job, baked, warnings);
  const bool trim = job.settings.sheet.trim;
  std::vector<Cell> cells;
  double pixels = 0;
  each_sprite_frame(job, plan, warnings, [&](const RenderedFrame& frame) {
    QRect area = trim ? visible_area(frame.image) : frame.image.rect();
    // Readers refuse a frame with no area.
    area = area.isEmpty() ? QRect(0, 0, 1, 1) : area;
    pixels += area.width() * area.height();
    // A sheet that cannot fit is refused before its frames take all that time and memory.
    const double to_come = trim ? 0 : 1.0 * area.width() * area.height() * (frame.count - 1);
    if (pixels + (frame.index == 0 ? to_come : 0) > 1.0 * largest_sheet * largest_sheet) {
      refuse_size(job);
    }
    cells.push_back({frame.image.copy(area), area.topLeft(), frame.animation});
  });
  const QSize size = lay_out(cells, job.settings.sheet);
  if (std::max(size.width(), size.height()) > largest_sheet) {
    refuse_size(job);
  }
  QImage sheet(size, QImage::Format_ARGB32_Premultiplied);
  sheet.fill(Qt::transparent);
  QPainter painter(&sheet);
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  for (const Cell& cell : cells) {
    painter.drawImage(cell.place, cell.image);
  }
  painter.end();
  files.write(atlas, atlas_text(job, plan, cells, size));
  files.write(job.path, png_bytes(sheet));
}

} // namespace kakera::exporter
