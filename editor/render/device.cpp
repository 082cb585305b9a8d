#include "render/device.hpp"

#include "platform/error.hpp"
#include "platform/system.hpp"
#include "render/draw_node.hpp"
#include "render/renderer.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLTexture>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/qsubtreeenabler.h> // Qt 6.8 has no header under the name of this class.

#include <bit>
#include <list>
#include <set>

namespace kakera::render {
namespace {

using namespace Qt3DRender;

constexpr int piece_texels = sizeof(PieceData) / 16;

constexpr const char* no_opengl =
    "There is no usable OpenGL here: Kakera needs OpenGL 3.3 or OpenGL ES 3.1. Install your graphics driver, "
    "or Mesa's software one (on Debian: libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libgles2).";

/// Qt says these on every run with no display, or of meshes whose bounds we never ask for. None needs acting on.
void filter_qt_messages(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  constexpr std::array harmless{
      "Position attribute not suited", "Cannot find EGLConfig", "Running on a software rasterizer",
      "Could not query screen info",   "XDG_RUNTIME_DIR",       "glDrawBuffer is not supported"};
  if (std::ranges::none_of(harmless, [&](const char* words) { return message.contains(words); })) {
    std::fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
  }
  // Without EGL or GLX, Qt would abort before we could ask for a context.
  if (type == QtFatalMsg && (message.contains("egl", Qt::CaseInsensitive) || message.contains("GLX"))) {
    std::fprintf(stderr, "%s\n", no_opengl);
    std::_Exit(1);
  }
}

void require_opengl() {
  QOpenGLContext context;
  const bool made = context.create();
  const auto least = context.isOpenGLES() ? qMakePair(3, 1) : qMakePair(3, 3);
  if (!made || context.format().version() < least) {
    throw Error(no_opengl);
  }
}

} // namespace

void prepare_graphics(bool needs_window) {
  // Qt3D's other back end drops GLSL materials, and cannot draw off screen.
  qputenv("QT3D_RENDERER", "opengl");
  qInstallMessageHandler(filter_qt_messages);
  QSurfaceFormat format;
  format.setSwapInterval(0);
  const auto headless = headless_graphics_environment();
  if (needs_window || headless.empty()) {
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
  } else {
    for (const auto& [name, value] : headless) {
      qputenv(name, value);
    }
    format.setRenderableType(QSurfaceFormat::OpenGLES);
    format.setVersion(3, 1);
  }
  QSurfaceFormat::setDefaultFormat(format);
}

struct Device::Engine {
  Engine() {
    surface.create();
    selector->setSurface(&surface);
    auto* states = new QRenderStateSet(selector);
    states->addRenderState(new QDepthTest);
    drawing = new QSubtreeEnabler(states);
    draw_branches = new QRenderPassFilter(drawing);
    pieces->setFormat(QAbstractTexture::RGBA32F);
    pieces->setSize(pieces_per_row * piece_texels, 1);
    draw_branches->addParameter(new QParameter("pieces", pieces));

    auto* reading = new QRenderTargetSelector(states);
    reading->setTarget(targets.at(Target::Result));
    capture = new QRenderCapture(new QNoDraw(reading));

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(selector);
    root->addComponent(settings);
    aspects->registerAspect(new QRenderAspect(QRenderAspect::Automatic));
    aspects->setRunMode(Qt3DCore::QAspectEngine::Manual);
    aspects->setRootEntity(Qt3DCore::QEntityPtr(root));
  }

  ~Engine() {
    aspects->setRootEntity({});
    aspects.reset();
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Returns whether any is new.
  bool set_uniforms(const Uniforms& values) {
    const std::size_t known = uniforms.size();
    for (const auto& [name, value] : values) {
      QParameter*& parameter = uniforms[name];
      if (parameter == nullptr) {
        parameter = new QParameter(name, value);
        draw_branches->addParameter(parameter);
      }
      parameter->setValue(value);
    }
    return uniforms.size() > known;
  }

  /// Returns whether the texture had to grow.
  bool reserve_pieces(std::size_t count) const {
    const int rows = static_cast<int>(std::bit_ceil(count / pieces_per_row + 1));
    const bool grows = rows > pieces->height();
    pieces->setHeight(std::max(rows, pieces->height()));
    return grows;
  }

  void upload(std::span<const PieceData> all) const {
    const int rows = static_cast<int>(all.size() / pieces_per_row + 1);
    QByteArray bytes = bytes_of(all);
    bytes.append(static_cast<qsizetype>(sizeof(PieceData)) * rows * pieces_per_row - bytes.size(), 0);
    auto data = QTextureImageDataPtr::create();
    data->setTarget(QOpenGLTexture::Target2D);
    data->setFormat(QOpenGLTexture::RGBA32F);
    data->setPixelFormat(QOpenGLTexture::RGBA);
    data->setPixelType(QOpenGLTexture::Float32);
    data->setWidth(pieces->width());
    data->setHeight(rows);
    data->setDepth(1);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setData(bytes, 16, false);
    QTextureDataUpdate update;
    update.setData(data);
    pieces->updateData(update);
  }

  QOffscreenSurface surface;
  std::unique_ptr<Qt3DCore::QAspectEngine> aspects = std::make_unique<Qt3DCore::QAspectEngine>();
  Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
  QRenderSurfaceSelector* selector = new QRenderSurfaceSelector;
  QSubtreeEnabler* drawing;
  QRenderPassFilter* draw_branches;
  QRenderCapture* capture;
  RenderTargets targets{root};
  std::map<std::string_view, QParameter*> uniforms;
  QTexture2D* pieces = new QTexture2D(root);
  ResourceCache resources{root, QSurfaceFormat::defaultFormat().renderableType() == QSurfaceFormat::OpenGLES};
  std::list<DrawNode> pool;
};

Device::Device() {
  require_opengl();
  engine_ = std::make_unique<Engine>();
}

Device::~Device() = default;

QImage Device::run(const Commands& commands) {
  Engine& engine = *engine_;
  bool resized = false;
  std::set<Target> cleared;
  bool needs_warm_up = engine.reserve_pieces(commands.pieces.size());
  needs_warm_up |= engine.set_uniforms(commands.uniforms);
  engine.selector->setExternalRenderTargetSize(commands.size);

  while (engine.pool.size() < commands.list.size()) {
    engine.pool.emplace_back(engine.root, engine.draw_branches);
  }
  auto node = engine.pool.begin();
  for (const Command& command : commands.list) {
    const bool first = cleared.insert(command.target).second;
    if (first) {
      const auto other = commands.other_sizes.find(command.target);
      resized |=
          engine.targets.resize(command.target, other != commands.other_sizes.end() ? other->second : commands.size);
    }
    needs_warm_up |= node++->set(command, first, engine.targets, engine.resources);
  }
  needs_warm_up |= resized;
  std::for_each(node, engine.pool.end(), std::mem_fn(&DrawNode::disable));
  needs_warm_up |= engine.resources.end_frame();

  for (int frame = 0; needs_warm_up && frame < 2; ++frame) {
    // Qt3D draws with a new node only two frames after it was made. Those frames need not draw, except that it
    // notices a target's new size only while drawing to it.
    engine.drawing->setEnabled(resized);
    engine.aspects->processFrame();
  }
  engine.drawing->setEnabled(true);
  engine.upload(commands.pieces);
  const std::unique_ptr<QRenderCaptureReply> reply(engine.capture->requestCapture());
  for (int frame = 0; !reply->isComplete(); ++frame) {
    if (frame == 50) {
      throw Error("OpenGL drew no picture. Try a smaller size, or update your graphics driver.");
    }
    engine.aspects->processFrame();
    // The picture is handed over a frame after it is drawn, and need not be drawn twice.
    engine.drawing->setEnabled(false);
  }
  return reply->image();
}

} // namespace kakera::render
