#include "render/resource_cache.hpp"

#include "importer/pixels.hpp"

#include <QFile>
#include <QFloat16>
#include <QOpenGLTexture>
#include <QUrl>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageData>
#include <Qt3DRender/QTextureImageDataGenerator>

#include <utility>

namespace kakera::render {
namespace {

using namespace Qt3DRender;

// Every bake brings new meshes, where pictures seldom change and cost more to upload again.
constexpr std::uint64_t mesh_frames = 12;
constexpr std::uint64_t texture_frames = 150;

/// These are RGBA, as bytes or as half floats. Qt3D shares them, so a large picture is not copied again.
struct Texels {
  QByteArray bytes;
  QSize size;
  bool half_floats = false;
};

class PixelSource : public QTextureImageDataGenerator {
public:
  explicit PixelSource(Texels texels) : texels_(std::move(texels)) {}

  QTextureImageDataPtr operator()() override {
    auto data = QTextureImageDataPtr::create();
    data->setTarget(QOpenGLTexture::Target2D);
    const bool half_floats = texels_.half_floats;
    data->setFormat(half_floats ? QOpenGLTexture::RGBA16F : QOpenGLTexture::RGBA8_UNorm);
    data->setPixelFormat(QOpenGLTexture::RGBA);
    data->setPixelType(half_floats ? QOpenGLTexture::Float16 : QOpenGLTexture::UInt8);
    data->setWidth(texels_.size.width());
    data->setHeight(texels_.size.height());
    data->setDepth(1);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setData(texels_.bytes, half_floats ? 8 : 4, false);
    return data;
  }
  bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
  qintptr id() const override { return Qt3DCore::functorTypeId<PixelSource>(); }

private:
  Texels texels_;
};

class TextureImage : public QAbstractTextureImage {
public:
  explicit TextureImage(Texels texels) : source_(new PixelSource(std::move(texels))) {}

private:
  QTextureImageDataGeneratorPtr dataGenerator() const override { return source_; }
  QTextureImageDataGeneratorPtr source_;
};

/// Gives clear pixels the colour of a visible neighbour, or filtering would draw a dark fringe around a cut-out.
void bleed(QImage& image) {
  const auto spread = [](uchar* pixel, qsizetype step, int count) {
    const uchar* visible = nullptr;
    for (int i = 0, since = 0; i < count; ++i, ++since, pixel += step) {
      if (pixel[3] != 0) {
        visible = pixel;
        since = 0;
      } else if (visible != nullptr && since <= 8) {
        std::copy_n(visible, 3, pixel);
      }
    }
  };
  const qsizetype row = image.bytesPerLine();
  for (int x = 0; x < image.width(); ++x) {
    spread(image.bits() + 4 * x, row, image.height());
    spread(image.scanLine(image.height() - 1) + 4 * x, -row, image.height());
  }
  for (int y = 0; y < image.height(); ++y) {
    spread(image.scanLine(y), 4, image.width());
    spread(image.scanLine(y) + row - 4, -4, image.width());
  }
}

bool has_clear_pixels(const QImage& image) {
  for (qsizetype alpha = 3; alpha < image.sizeInBytes(); alpha += 4) {
    if (image.constBits()[alpha] == 0) {
      return true;
    }
  }
  return false;
}

QByteArray shader_file(const QByteArray& name) { return QShaderProgram::loadSource(QUrl("qrc:/shaders/" + name)); }

Texels to_bytes(QImage image) {
  constexpr int largest_texture = importer::largest_drawn_side;
  if (std::max(image.width(), image.height()) > largest_texture) {
    image = image.scaled(image.size().boundedTo({largest_texture, largest_texture}), Qt::IgnoreAspectRatio,
                         Qt::SmoothTransformation);
  }
  image = image.convertToFormat(QImage::Format_RGBA8888);
  Texels texels{bytes_of(std::span(image.constBits(), image.sizeInBytes())), image.size()};
  if (has_clear_pixels(image)) {
    QImage own(reinterpret_cast<uchar*>(texels.bytes.data()), image.width(), image.height(), image.format());
    bleed(own);
  }
  return texels;
}

/// OpenGL ES does not filter whole floats. QImage's own conversion would clamp the light at 1.
Texels to_half_floats(const QImage& image) {
  Texels halves{QByteArray(image.sizeInBytes() / 2, Qt::Uninitialized), image.size(), true};
  qFloatToFloat16(reinterpret_cast<qfloat16*>(halves.bytes.data()), reinterpret_cast<const float*>(image.constBits()),
                  image.sizeInBytes() / 4);
  return halves;
}

} // namespace

ResourceCache::Buffers ResourceCache::buffers(const Mesh& mesh, std::uint64_t id) {
  auto [entry, added] = meshes_.try_emplace(id);
  Buffers& buffers = entry->second.resource;
  if (added) {
    buffers = {new Qt3DCore::QBuffer(owner_), new Qt3DCore::QBuffer(owner_)};
    buffers.vertices->setData(bytes_of(std::span(mesh.vertices)));
    buffers.indices->setData(bytes_of(std::span(mesh.indices)));
    added_ = true;
  }
  entry->second.last_used_frame = frame_;
  return buffers;
}

QAbstractTexture* ResourceCache::texture(const Picture& picture) {
  auto [entry, added] = textures_.try_emplace({picture.id, picture.wrap, picture.crisp});
  QAbstractTexture*& texture = entry->second.resource;
  if (added) {
    const QImage pixels = picture.pixels();
    const bool is_light = pixels.format() == QImage::Format_RGBA32FPx4;
    constexpr std::array wraps{QTextureWrapMode::Repeat, QTextureWrapMode::MirroredRepeat,
                               QTextureWrapMode::ClampToEdge};
    texture = new QTexture2D(owner_);
    texture->setFormat(is_light ? QAbstractTexture::RGBA16F : QAbstractTexture::RGBA8_UNorm);
    texture->setGenerateMipMaps(!is_light);
    texture->setMagnificationFilter(picture.crisp ? QAbstractTexture::Nearest : QAbstractTexture::Linear);
    texture->setMinificationFilter(picture.crisp || is_light ? texture->magnificationFilter()
                                                             : QAbstractTexture::LinearMipMapNearest);
    texture->setWrapMode(QTextureWrapMode(wraps[static_cast<std::size_t>(picture.wrap)]));
    texture->addTextureImage(new TextureImage(is_light ? to_half_floats(pixels) : to_bytes(pixels)));
    added_ = true;
  }
  entry->second.last_used_frame = frame_;
  return texture;
}

QShaderProgram* ResourceCache::program(const QByteArray& shader) {
  QShaderProgram*& program = programs_[shader];
  if (program == nullptr) {
    const QByteArrayList words = shader.split(' ');
    QByteArray head =
        embedded_gl_ ? "#version 310 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
                     : "#version 330 core\n";
    for (QByteArray word : words.mid(1)) {
      head += "#define " + word.replace('=', ' ') + "\n";
    }
    const QByteArray vertex = words[0].split('_')[0] + ".vert";
    program = new QShaderProgram(owner_);
    program->setVertexShaderCode(head + shader_file(QFile::exists(":/shaders/" + vertex) ? vertex : "cover.vert"));
    program->setFragmentShaderCode(head + shader_file(words[0] + ".frag"));
    added_ = true;
  }
  return program;
}

bool ResourceCache::end_frame() {
  ++frame_;
  std::erase_if(meshes_, [this](const auto& entry) {
    const bool stale = entry.second.last_used_frame + mesh_frames < frame_;
    if (stale) {
      delete entry.second.resource.vertices;
      delete entry.second.resource.indices;
    }
    return stale;
  });
  std::erase_if(textures_, [this](const auto& entry) {
    const bool stale = entry.second.last_used_frame + texture_frames < frame_;
    if (stale) {
      delete entry.second.resource;
    }
    return stale;
  });
  return std::exchange(added_, false);
}

} // namespace kakera::render
