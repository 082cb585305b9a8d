#include <gmock/gmock.h>

#include "importer/pixels.hpp"
#include "support/refusal.hpp"

#include <png.h>

namespace kakera::importer {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

template <class Color>
std::string png_of(PixelSize size, int interlace, const Color& color) {
  std::vector<Rgba> pixels(std::size_t{1} * size.width * size.height);
  for (int i = 0; i < size.width * size.height; ++i) {
    pixels[i] = color(i % size.width, i / size.width);
  }
  std::vector<png_bytep> rows;
  for (std::size_t first = 0; first < pixels.size(); first += size.width) {
    rows.push_back(pixels[first].data());
  }
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, append, nullptr);
  png_set_IHDR(png, info, size.width, size.height, 8, PNG_COLOR_TYPE_RGBA, interlace, 0, 0);
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

Rgba held_at(const Image& image, int x, int y) {
  Rgba color;
  std::copy_n(&image.rgba.at(4 * held_index(image, x, y)), 4, color.begin());
  return color;
}

Rgba ramp(int x, int y) {
  return {static_cast<std::uint8_t>(x % 100 * 2), static_cast<std::uint8_t>(y % 100 * 2), 7, 255};
}

TEST(LargePictures, KeepTheirBytesAndSizeAndHoldHalfThePixels) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const std::string bytes = png_of({16384, 11}, interlace, ramp);
    const Image wide = decode_image(bytes, "wide.png");
    EXPECT_TRUE(wide.bytes == bytes);
    EXPECT_EQ(wide.width, 16384);
    EXPECT_EQ(wide.rgba.size(), 4 * 8192 * 11);
    const Image tall = decode_image(png_of({3, 16384}, interlace, ramp), "tall.png");
    for (int along = 1; along < 16384; along += 102) {
      const int across = along % 11;
      ASSERT_EQ(held_at(wide, along, across),
                (Rgba{static_cast<std::uint8_t>(along % 100 * 2 - 1), ramp(0, across)[1], 7, 255}));
      ASSERT_EQ(held_at(tall, 2, along), (Rgba{4, static_cast<std::uint8_t>(along % 100 * 2 - 1), 7, 255}));
    }
    EXPECT_EQ(held_at(*AllPixels(wide), 16383, 10), ramp(16383, 10));
  }
}

TEST(LargePictures, OnlyThoseOfMorePixelsThanTheLargestTextureAreHeldSmallerThanThat) {
  EXPECT_EQ(size_to_hold({8192, 8192}), (PixelSize{8192, 8192}));
  EXPECT_EQ(size_to_hold({16384, 4096}), (PixelSize{8192, 4096}));
  EXPECT_EQ(size_to_hold({16384, 16384}), (PixelSize{4096, 4096}));
  const Image image = decode_image(png_of({4, 4}, PNG_INTERLACE_NONE, ramp), "a.png");
  EXPECT_THAT(pixels_at_size(image, {1, 1}), testing::ElementsAre(3, 3, 7, 255));
}

TEST(LargePictures, OneWhoseSideIsNoMultipleStillHasEveryPixel) {
  const Image image = decode_image(png_of({2, 8193}, PNG_INTERLACE_NONE, ramp), "a.png");
  EXPECT_EQ(image.rgba.size(), 4 * 2 * 8192);
  EXPECT_EQ(held_at(image, 1, 8192), ramp(1, 8192));
}

TEST(LargePictures, ClearPixelsTintNothingAndFaintOnesAreNotLost) {
  const std::array<Rgba, 6> colors{
      {{255, 0, 0, 0}, {0, 200, 0, 255}, {0, 0, 0, 254}, {0, 0, 0, 255}, {0, 0, 0, 1}, {}}};
  const auto color = [&](int x, int /*y*/) { return colors[std::min(x, 5)]; };
  const Image image = decode_image(png_of({16384, 1}, PNG_INTERLACE_NONE, color), "a.png");
  EXPECT_EQ(held_at(image, 0, 0), (Rgba{0, 200, 0, 128}));
  EXPECT_EQ(held_at(image, 2, 0)[3], 254);
  EXPECT_EQ(held_at(image, 4, 0)[3], 1);
  EXPECT_EQ(held_at(image, 6, 0)[3], 0);
}

TEST(LargePictures, OneThatIsCutShortIsRefused) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const std::string bytes = png_of({16384, 11}, interlace, ramp);
    EXPECT_THAT(refusal_of([&] { decode_image(bytes.substr(0, bytes.size() / 2), "a.png"); }),
                testing::HasSubstr("a.png: The picture is damaged or cut short"));
  }
}

} // namespace
} // namespace kakera::importer
