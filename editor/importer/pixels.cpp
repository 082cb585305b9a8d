#include "importer/pixels.hpp"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <memory>

namespace kakera::importer {
namespace {

constexpr int interlaced_bands = 4;

void read_bytes(png_structp png, png_bytep to, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) {
    png_error(png, "cut short");
  }
  std::copy_n(rest.begin(), count, to);
  rest.remove_prefix(count);
}

/// Some rows of a picture, and room for them.
struct Band {
  int first;
  int count;
  std::uint8_t* pixels;
};

/// Gives the reducer rows from the band's first on, and returns the row after the last, or 0 if the file is damaged.
/// libpng reports a fault by a long jump, so nothing here may need a destructor.
int read_rows(png_structp png, png_infop info, PixelSize size, const Band& band, RowReducer& reducer) {
  if (setjmp(png_jmpbuf(png)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
    return 0;
  }
  // Smaller pictures are read by stb_image, which checks no sums either.
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const std::size_t row = std::size_t{4} * size.width;
  if (png_get_rowbytes(png, info) != row) {
    return 0;
  }
  if (passes == 1) {
    for (int y = 0; y < size.height; ++y) {
      png_read_row(png, band.pixels, nullptr);
      reducer.add(band.pixels);
    }
    return size.height;
  }
  // No row of an interlaced picture is complete before the last pass, so the file is read once for each band.
  const int end = std::min(band.first + band.count, size.height);
  for (int pass = 0; pass < passes; ++pass) {
    for (int y = 0; y < size.height; ++y) {
      png_read_row(png, y >= band.first && y < end ? band.pixels + (y - band.first) * row : nullptr, nullptr);
    }
  }
  for (int y = band.first; y < end; ++y) {
    reducer.add(band.pixels + (y - band.first) * row);
  }
  return end;
}

int read_band(std::string_view bytes, PixelSize size, const Band& band, RowReducer& reducer) {
  const auto stop = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  const auto ignore = [](png_structp /*png*/, png_const_charp /*message*/) {};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, stop, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, read_bytes);
  const int end = info != nullptr ? read_rows(png, info, size, band, reducer) : 0;
  png_destroy_read_struct(&png, &info, nullptr);
  return end;
}

} // namespace

PixelSize size_to_hold(PixelSize full) {
  const bool is_huge = full.width * full.height > largest_drawn_side * largest_drawn_side;
  const int side = is_huge ? largest_drawn_side / 2 : largest_drawn_side;
  return {std::min(full.width, side), std::min(full.height, side)};
}

PixelSize held_size(const Image& image) {
  const PixelSize full{image.width, image.height};
  return image.rgba.size() == std::size_t{4} * image.width * image.height ? full : size_to_hold(full);
}

std::size_t held_index(const Image& image, int x, int y) {
  const auto [width, height] = held_size(image);
  const std::size_t row = height == image.height ? y : y * height / image.height;
  return row * width + (width == image.width ? x : x * width / image.width);
}

RowReducer::RowReducer(PixelSize full, PixelSize reduced) : full_(full), reduced_(reduced), sums_(reduced_.width) {
  pixels_.reserve(std::size_t{4} * reduced_.width * reduced_.height);
  for (int x = 0; x < full.width; ++x) {
    columns_.push_back(x * reduced_.width / full.width);
  }
}

void RowReducer::add(const std::uint8_t* row) {
  for (const int column : columns_) {
    Sum& sum = sums_[column];
    const std::uint32_t weight = 256U * row[3] + 1;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      sum.weighted[channel] += row[channel] * weight;
    }
    sum.weight += weight;
    sum.alpha += row[3];
    ++sum.count;
    row += 4;
  }
  ++rows_;
  if (rows_ * reduced_.height / full_.height == (rows_ - 1) * reduced_.height / full_.height) {
    return;
  }
  const auto mean = [](std::uint32_t total, std::uint32_t count) {
    return static_cast<std::uint8_t>((total + count / 2) / count);
  };
  for (Sum& sum : sums_) {
    for (const std::uint32_t total : sum.weighted) {
      pixels_.push_back(mean(total, sum.weight));
    }
    // Rounding must not hide a faint pixel or a faint hole, since pieces are cut by them.
    const std::uint8_t least = sum.alpha > 0 ? 1 : 0;
    const std::uint8_t most = sum.alpha < 255 * sum.count ? 254 : 255;
    pixels_.push_back(std::clamp(mean(sum.alpha, sum.count), least, most));
    sum = {};
  }
}

std::vector<std::uint8_t> reduced_png(std::string_view bytes, PixelSize full, PixelSize reduced) {
  RowReducer reducer(full, reduced);
  const int rows = (full.height + interlaced_bands - 1) / interlaced_bands;
  // It is not cleared, so the rows that a plain picture never uses take no memory.
  const auto pixels = std::make_unique_for_overwrite<std::uint8_t[]>(std::size_t{4} * full.width * rows);
  for (int first = 0; first < full.height;) {
    first = read_band(bytes, full, {first, rows, pixels.get()}, reducer);
    if (first == 0) {
      return {};
    }
  }
  return reducer.take();
}

} // namespace kakera::importer
