#include "render/draw_node.hpp"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTechnique>

#include <QOpenGLContext>

namespace kakera::render {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

struct DrawNode::Nodes {
  Nodes(Qt3DCore::QEntity* scene, QFrameGraphNode* graph)
      : target(new QRenderTargetSelector(graph)), clear(new QClearBuffers(target)),
        entity(new Qt3DCore::QEntity(scene)) {
    auto* layer = new QLayer(entity);
    (new QLayerFilter(clear))->addLayer(layer);

    // Qt3D would measure the bounds of an attribute called vertexPosition, on every change.
    add_attribute("place", QAttribute::Float, 3, offsetof(Vertex, position));
    add_attribute("normal", QAttribute::Float, 3, offsetof(Vertex, normal));
    add_attribute("uv", QAttribute::Float, 2, offsetof(Vertex, uv));
    add_attribute("color", QAttribute::UnsignedByte, 4, offsetof(Vertex, color));
    add_attribute("piece", QAttribute::UnsignedByte, 4, offsetof(Vertex, piece));
    indices->setAttributeType(QAttribute::IndexAttribute);
    indices->setVertexBaseType(QAttribute::UnsignedInt);
    geometry->addAttribute(indices);
    renderer->setGeometry(geometry);

    blend->setSourceAlpha(QBlendEquationArguments::One);
    blend->setDestinationAlpha(QBlendEquationArguments::OneMinusSourceAlpha);
    for (QRenderState* state :
         std::initializer_list<QRenderState*>{blend, blend_equation, depth_test, no_depth_write, cull}) {
      pass->addRenderState(state);
    }
    auto* technique = new QTechnique;
    const bool embedded = QSurfaceFormat::defaultFormat().renderableType() == QSurfaceFormat::OpenGLES;
    technique->graphicsApiFilter()->setApi(embedded ? QGraphicsApiFilter::OpenGLES : QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(embedded ? QGraphicsApiFilter::NoProfile
                                                        : QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->addRenderPass(pass);
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    material->setEffect(effect);
    for (Qt3DCore::QComponent* component : std::initializer_list<Qt3DCore::QComponent*>{layer, renderer, material}) {
      entity->addComponent(component);
    }
  }

  void add_attribute(const char* name, QAttribute::VertexBaseType type, uint size, uint offset) {
    attributes.push_back(new QAttribute(own_vertices, name, type, size, 0, offset, sizeof(Vertex)));
    geometry->addAttribute(attributes.back());
  }

  void set_uniform(const char* name, const QVariant& value) {
    QParameter*& parameter = parameters[name];
    if (parameter == nullptr) {
      parameter = new QParameter(name, value);
      material->addParameter(parameter);
      added_nodes = true;
    }
    parameter->setValue(value);
  }

  void set_sampler(const char* name, QAbstractTexture* texture) {
    set_uniform(name, QVariant::fromValue(texture));
    samplers.push_back(name);
  }

  void set_geometry(const Command& command, ResourceCache& resources) {
    const ResourceCache::Buffers shared = resources.buffers(*command.mesh, command.mesh_id);
    if (!command.vertices.isEmpty()) {
      own_vertices->setData(command.vertices);
    }
    for (QAttribute* attribute : attributes) {
      attribute->setBuffer(command.vertices.isEmpty() ? shared.vertices : own_vertices);
    }
    IndexRange range = command.ranges[0];
    if (command.ranges.size() > 1) {
      QByteArray ordered;
      for (const auto [first, count] : command.ranges) {
        ordered.append(reinterpret_cast<const char*>(command.mesh->indices.data() + first), qsizetype{4} * count);
      }
      own_indices->setData(ordered);
      range = {0, static_cast<std::uint32_t>(ordered.size() / 4)};
    }
    indices->setBuffer(command.ranges.size() > 1 ? own_indices : shared.indices);
    renderer->setIndexBufferByteOffset(static_cast<int>(4 * range.first));
    renderer->setVertexCount(static_cast<int>(range.count));
    renderer->setInstanceCount(command.instances);
  }

  QRenderTargetSelector* target;
  QClearBuffers* clear;
  Qt3DCore::QEntity* entity;
  Qt3DCore::QBuffer* own_vertices = new Qt3DCore::QBuffer(entity);
  Qt3DCore::QBuffer* own_indices = new Qt3DCore::QBuffer(entity);
  Qt3DCore::QGeometry* geometry = new Qt3DCore::QGeometry;
  std::vector<QAttribute*> attributes;
  QAttribute* indices = new QAttribute;
  QGeometryRenderer* renderer = new QGeometryRenderer;
  QMaterial* material = new QMaterial;
  QRenderPass* pass = new QRenderPass;
  QBlendEquationArguments* blend = new QBlendEquationArguments;
  /// Qt3D turns blending off again only after a command that had this state too.
  QBlendEquation* blend_equation = new QBlendEquation;
  QDepthTest* depth_test = new QDepthTest;
  QNoDepthMask* no_depth_write = new QNoDepthMask;
  QCullFace* cull = new QCullFace;
  std::map<std::string_view, QParameter*> parameters;
  std::vector<const char*> samplers; ///< Those that hold a picture now.
  bool added_nodes = true;
};

DrawNode::DrawNode(Qt3DCore::QEntity* scene, QFrameGraphNode* graph) : nodes_(std::make_unique<Nodes>(scene, graph)) {}
DrawNode::~DrawNode() = default;

bool DrawNode::set(const Command& command, bool first_on_target, const RenderTargets& targets,
                   ResourceCache& resources) {
  Nodes& nodes = *nodes_;
  nodes.entity->setEnabled(true);
  nodes.target->setTarget(targets.at(command.target));
  nodes.clear->setClearColor(targets.clear_color(command.target));
  nodes.clear->setBuffers(first_on_target || command.clear_all
                              ? QClearBuffers::ColorDepthBuffer
                              : (command.clear_depth ? QClearBuffers::DepthBuffer : QClearBuffers::None));
  nodes.pass->setShaderProgram(resources.program(command.shader));
  const bool filters = command.blending == Blending::Filter;
  nodes.blend->setEnabled(command.blending != Blending::Replace);
  nodes.blend_equation->setEnabled(nodes.blend->isEnabled());
  nodes.blend->setSourceRgb(filters ? QBlendEquationArguments::Zero : QBlendEquationArguments::One);
  nodes.blend->setDestinationRgb(filters ? QBlendEquationArguments::SourceColor
                                         : QBlendEquationArguments::OneMinusSourceAlpha);
  nodes.depth_test->setDepthFunction(command.depth_test ? QDepthTest::LessOrEqual : QDepthTest::Always);
  nodes.no_depth_write->setEnabled(!command.depth_write);
  nodes.cull->setMode(
      std::array{QCullFace::NoCulling, QCullFace::Back, QCullFace::Front}[static_cast<std::size_t>(command.faces)]);
  nodes.set_geometry(command, resources);
  for (const auto& [name, value] : command.uniforms) {
    nodes.set_uniform(name, value);
  }
  const std::vector<const char*> earlier = std::exchange(nodes.samplers, {});
  for (const auto& [name, picture] : command.pictures) {
    nodes.set_sampler(name, resources.texture(picture));
  }
  for (const auto& [name, attachment] : command.attachments) {
    nodes.set_sampler(name, targets.texture(attachment));
  }
  // A parameter must not outlive its texture, which the cache frees once it goes unused.
  for (const char* name : earlier) {
    if (std::ranges::find(nodes.samplers, std::string_view(name)) == nodes.samplers.end()) {
      nodes.set_uniform(name, 0);
    }
  }
  return std::exchange(nodes.added_nodes, false);
}

void DrawNode::disable() {
  Nodes& nodes = *nodes_;
  nodes.entity->setEnabled(false);
  nodes.clear->setBuffers(QClearBuffers::None);
  for (QAttribute* attribute : nodes.attributes) {
    attribute->setBuffer(nodes.own_vertices);
  }
  nodes.indices->setBuffer(nodes.own_indices);
  for (const char* name : std::exchange(nodes.samplers, {})) {
    nodes.set_uniform(name, 0);
  }
}

} // namespace kakera::render
