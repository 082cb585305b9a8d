#pragma once

#include "importer/image.hpp"

#include <array>
#include <optional>

// The pixels of a huge picture take a gigabyte, and most commands only copy its bytes or draw it small. So an image
// whose bytes are the file's own holds a reduced copy of them.
namespace kakera::importer {

/// No picture is drawn from more pixels a side than this.
inline constexpr int largest_drawn_side = 8192;

struct PixelSize {
  int width;
  int height;
  bool operator==(const PixelSize&) const = default;
};

/// Returns the size that a picture of that size is reduced to when it is read. Most are not reduced at all.
PixelSize size_to_hold(PixelSize full);
/// Returns the size of the pixels in `image.rgba`.
PixelSize held_size(const Image& image);
/// Returns which of those pixels stands for the picture's pixel at (x, y).
std::size_t held_index(const Image& image, int x, int y);

/// Decodes the image's bytes again, as RGBA of that size, which is at most its own. Throws Error.
std::vector<std::uint8_t> pixels_at_size(const Image& image, PixelSize size);

/// Stands for an image with all of its pixels, which it decodes again if it has to. It keeps the reference.
class AllPixels {
public:
  /// Throws Error.
  explicit AllPixels(const Image& image);

  const Image& operator*() const { return decoded_ ? *decoded_ : image_; }
  const Image* operator->() const { return &**this; }

private:
  const Image& image_;
  std::optional<Image> decoded_;
};

/// Averages a picture down to a smaller size, a row at a time.
class RowReducer {
public:
  RowReducer(PixelSize full, PixelSize reduced);

  /// Takes the next row, as RGBA.
  void add(const std::uint8_t* row);
  /// Returns the reduced pixels, after the last row.
  std::vector<std::uint8_t> take() { return std::move(pixels_); }

private:
  struct Sum {
    std::array<std::uint32_t, 3> weighted{}; ///< Each colour counts by its alpha, so that clear pixels tint nothing.
    std::uint32_t weight = 0;
    std::uint32_t alpha = 0;
    std::uint32_t count = 0;
  };

  PixelSize full_, reduced_;
  int rows_ = 0;
  std::vector<int> columns_; ///< Each full column falls in this reduced one.
  std::vector<Sum> sums_;
  std::vector<std::uint8_t> pixels_;
};

/// Reduces a PNG without ever holding all of it. Returns no pixels if it is damaged.
std::vector<std::uint8_t> reduced_png(std::string_view bytes, PixelSize full, PixelSize reduced);

} // namespace kakera::importer
