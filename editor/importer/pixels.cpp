#include "importer/pixels.hpp"

#include <png.h>

#include <algorithm>
#include <csetjmp>

namespace kakera::importer {
namespace {

PixelSize reduced_size(PixelSize full) {
  return {std::min(full.width, largest_drawn_side), std::min(full.height, largest_drawn_side)};
}

void read_bytes(png_structp png, png_bytep to, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) {
    png_error(png, "cut short");
  }
  std::copy_n(rest.begin(), count, to);
  rest.remove_prefix(count);
}

/// libpng reports a fault by a long jump, so nothing here may need a destructor.
bool read_rows(png_structp png, png_infop info, PixelSize size, std::uint8_t* row, RowReducer& reducer) {
  if (setjmp(png_jmpbuf(png)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
    return false;
  }
  // Smaller pictures are read by stb_image, which checks no sums either.
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  png_read_update_info(png, info);
  if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE ||
      png_get_rowbytes(png, info) != std::size_t{4} * size.width) {
    return false;
  }
  for (int y = 0; y < size.height; ++y) {
    png_read_row(png, row, nullptr);
    reducer.add(row);
  }
  return true;
}

} // namespace

PixelSize held_size(const Image& image) {
  const PixelSize full{image.width, image.height};
  return image.rgba.size() == std::size_t{4} * image.width * image.height ? full : reduced_size(full);
}

RowReducer::RowReducer(PixelSize full) : full_(full), reduced_(reduced_size(full)), sums_(reduced_.width) {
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
    pixels_.push_back(mean(sum.alpha, sum.count));
    sum = {};
  }
}

std::optional<std::vector<std::uint8_t>> reduced_png(std::string_view bytes, PixelSize full) {
  RowReducer reducer(full);
  std::vector<std::uint8_t> row(std::size_t{4} * full.width);
  const auto stop = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  const auto ignore = [](png_structp /*png*/, png_const_charp /*message*/) {};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, stop, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, read_bytes);
  const bool is_read = info != nullptr && read_rows(png, info, full, row.data(), reducer);
  png_destroy_read_struct(&png, &info, nullptr);
  return is_read ? std::optional(reducer.take()) : std::nullopt;
}

} // namespace kakera::importer
