#include "importer/image.hpp"

#include "importer/pixels.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace kakera::importer {
namespace {

constexpr int max_side = 16384;

const std::uint8_t* data_of(const std::string& bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

/// Returns the Exif orientation, from 1 to 8.
int orientation_of(const std::string& jpeg) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(exif_data_new_from_data(data_of(jpeg), jpeg.size()),
                                                            exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  return entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
}

void set_upright(Image& image, int orientation) {
  const bool swapped = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::size_t width = swapped ? image.height : image.width;
  std::vector<std::uint8_t> upright(image.rgba.size());
  for (std::size_t pixel = 0; pixel < upright.size() / 4; ++pixel) {
    std::size_t x = swapped ? pixel / width : pixel % width;
    std::size_t y = swapped ? pixel % width : pixel / width;
    x = mirror_x ? image.width - 1 - x : x;
    y = mirror_y ? image.height - 1 - y : y;
    std::memcpy(&upright[4 * pixel], &image.rgba[4 * (y * image.width + x)], 4);
  }
  image.rgba = std::move(upright);
  if (swapped) {
    std::swap(image.width, image.height);
  }
}

using Decoded = std::unique_ptr<std::uint8_t, void (*)(void*)>;

/// Returns RGBA, or null if the picture is damaged.
Decoded decode_whole(const std::string& bytes, bool webp) {
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
  int width = 0;
  int height = 0;
  int channels = 0;
  return webp ? Decoded(WebPDecodeRGBA(data_of(bytes), bytes.size(), &width, &height), WebPFree)
              : Decoded(stbi_load_from_memory(data_of(bytes), size, &width, &height, &channels, 4), stbi_image_free);
}

/// Returns no pixels if the image's bytes are damaged.
std::vector<std::uint8_t> decode_pixels(const Image& image, PixelSize size) {
  const PixelSize full{image.width, image.height};
  if (size != full && image.ending == ".png") {
    return reduced_png(image.bytes, full, size);
  }
  const Decoded pixels = decode_whole(image.bytes, image.ending == ".webp");
  if (!pixels) {
    return {};
  }
  const std::size_t row = std::size_t{4} * full.width;
  if (size == full) {
    return {pixels.get(), pixels.get() + row * full.height};
  }
  RowReducer reducer(full, size);
  for (int y = 0; y < full.height; ++y) {
    reducer.add(pixels.get() + y * row);
  }
  return reducer.take();
}

} // namespace

std::vector<std::uint8_t> pixels_at_size(const Image& image, PixelSize size) {
  std::vector<std::uint8_t> pixels = decode_pixels(image, size);
  if (pixels.empty()) {
    throw Error(image.name + ": The picture is too large to be read whole. Save it smaller.");
  }
  return pixels;
}

AllPixels::AllPixels(const Image& image) : image_(image) {
  if (const PixelSize full{image.width, image.height}; held_size(image) != full) {
    decoded_ = {image.name, full.width,  full.height,  pixels_at_size(image, full),
                {},         image.bytes, image.ending, image.hash};
  }
}

void encode_as_png(Image& image) {
  image.bytes.clear();
  image.ending = ".png";
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  stbi_write_png_to_func(append, &image.bytes, image.width, image.height, 4, image.rgba.data(), 4 * image.width);
  image.hash = hash_of(image.bytes);
}

std::string ending_of(const std::filesystem::path& path) {
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return ending;
}

std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

bool is_image_file(const std::filesystem::path& path) {
  const std::string ending = ending_of(path);
  return ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".webp" || ending == ".tga" ||
         ending == ".bmp" || ending == ".hdr";
}

Image read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path); }

Image decode_image(std::string bytes, const std::filesystem::path& path, ExifOrientation exif) {
  Image image{.name = path.stem().string()};
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
  int channels = 0;
  const bool webp = WebPGetInfo(data_of(bytes), bytes.size(), &image.width, &image.height) != 0;
  if (!webp && stbi_info_from_memory(data_of(bytes), size, &image.width, &image.height, &channels) == 0) {
    throw Error(path.string() +
                (bytes.empty() ? ": The file is empty." : ": It is damaged, or is not a PNG, JPEG or WebP picture."));
  }
  if (std::max(image.width, image.height) > max_side) {
    throw Error(path.string() + ": The picture is too large. Its sides may be at most 16,384 pixels.");
  }
  image.ending = webp ? ".webp" : bytes.starts_with("\x89PNG") ? ".png" : bytes.starts_with("\xFF\xD8") ? ".jpg" : "";
  image.bytes = std::move(bytes);
  const int orientation = image.ending == ".jpg" ? orientation_of(image.bytes) : 1;
  const bool is_turned = orientation > 1 && orientation <= 8;
  if (is_turned) {
    // Some engines obey the tag and some do not, so it must not reach them.
    image.ending.clear();
  }
  const PixelSize full{image.width, image.height};
  image.rgba = decode_pixels(image, image.ending.empty() ? full : size_to_hold(full));
  if (image.rgba.empty()) {
    throw Error(path.string() + ": The picture is damaged or cut short. Save it again.");
  }
  if (!webp && stbi_is_hdr_from_memory(data_of(image.bytes), size) != 0) {
    const std::unique_ptr<float, void (*)(void*)> light(
        stbi_loadf_from_memory(data_of(image.bytes), size, &image.width, &image.height, &channels, 3), stbi_image_free);
    image.radiance.assign(light.get(), light.get() + (light ? std::size_t{3} * image.width * image.height : 0));
  }
  if (is_turned && exif == ExifOrientation::Apply) {
    set_upright(image, orientation);
  }
  if (image.ending.empty()) {
    encode_as_png(image);
  } else {
    image.hash = hash_of(image.bytes);
  }
  if (!image.radiance.empty()) {
    image.hash = hash_of({reinterpret_cast<const char*>(image.radiance.data()), sizeof(float) * image.radiance.size()});
  }
  return image;
}

} // namespace kakera::importer
