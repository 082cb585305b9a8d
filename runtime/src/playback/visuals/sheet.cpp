#include "playback/visuals/sheet.hpp"

namespace kakera {
namespace {

SharedMesh make_grid(std::uint32_t cells) {
  SharedMesh grid;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const vec2 uv = vec2(column, row) / static_cast<float>(cells);
      grid.mesh.vertices.push_back({plain(vec3(on_sheet(uv, 1), 0)), {0, 0, 1}, plain(uv)});
      if (row > 0 && column > 0) {
        const std::uint32_t last = row * (cells + 1) + column;
        const std::uint32_t above = last - cells - 1;
        grid.mesh.indices.insert(grid.mesh.indices.end(), {last - 1, last, above, last - 1, above, above - 1});
      }
    }
  }
  grid.end_section();
  return grid;
}

const SharedMesh& grid_of(std::uint32_t cells, BuildContext& context) {
  return context.mesh({"grid", cells, 0}, [cells] { return make_grid(cells); });
}

} // namespace

SheetVisual::SheetVisual(const Node& node, const Actor& actor, BuildContext& context)
    : actor_(actor), screen_(node.kind == "screen"), settings_(settings_of<SheetSettings>(node)),
      anchor_(index_in(context.assets.anchor_names, settings_.anchor)),
      grid_(grid_of(actor.is_displaced() ? settings_.subdivisions : 1, context)),
      buffers_(context.reserve({.pieces = 1, .vertices = actor.is_displaced() ? grid_.mesh.vertices.size() : 0})) {
  context.cost.steps += actor.displacement_steps(grid_.mesh.vertices.size());
  if (screen_) {
    const auto screen = settings_of<ScreenSettings>(node);
    settings_.place = SheetPlace::Hud;
    settings_.over_hud = screen.over_hud;
    settings_.fov = screen.fov;
  }
}

void SheetVisual::place(Copy& copy, const TickInputs& inputs) const {
  if (settings_.place == SheetPlace::Hud) {
    copy.placed = !anchor_ || inputs.anchors[*anchor_];
  }
  // Until the screen breaks, the game is still showing itself.
  copy.shown = copy.shown && !(screen_ && actor_.breaker != nullptr);
}

std::optional<vec2> SheetVisual::pixel(const FrameBuilder& builder) const {
  if (settings_.place == SheetPlace::World) {
    return std::nullopt;
  }
  const vec2 middle = builder.lens.viewport / 2.0F;
  return anchor_ ? builder.inputs->anchors[*anchor_].value_or(middle) : middle;
}

SheetFrame SheetVisual::frame(const FrameBuilder& builder, const Copy& copy) const {
  if (settings_.place == SheetPlace::World) {
    Transform pose = copy.pose;
    pose.scale *= settings_.size;
    return {builder.drawn_matrix(copy, pose.matrix()), actor_.assets.aspect, copy.layer};
  }
  const vec2 viewport = builder.lens.viewport;
  const float height = screen_ ? viewport.y : settings_.hud_size * builder.inputs->hud_scale;
  const mat3 own(Transform{{}, copy.pose.rotation, copy.pose.scale * height}.matrix());
  return {
      affine(mat3(x_axis, -y_axis, z_axis) * own, vec3(*pixel(builder), 0) + copy.shaken_by * vec3(height, -height, 0)),
      screen_ ? viewport.x / viewport.y : actor_.assets.aspect, settings_.over_hud ? Layer::OverHud : Layer::UnderHud,
      viewport.y / 2 / std::tan(glm::radians(settings_.fov) / 2)};
}

Draw& SheetVisual::add_picture(FrameBuilder& builder, const SheetFrame& frame, const Copy& copy,
                               const SharedMesh& mesh) const {
  // A capture's alpha is whatever the game's frame held, so it is ignored.
  const bool solid = screen_ && copy.tint.a >= 1;
  const Material material{.blend = solid ? Blend::Opaque : Blend::Alpha,
                          .texture = actor_.assets.texture,
                          .alpha_cutoff = screen_ ? 0 : 0.01F,
                          .crisp = settings_.crisp};
  Draw& draw = builder.add(frame.layer, material, mesh);
  draw.depth_write = true;
  draw.eye_distance = frame.eye_distance;
  draw.glow = copy.glow;
  draw.uv_offset = plain(copy.uv_offset);
  draw.wrap = copy.wrap.value_or(Wrap::Clamp);
  return draw;
}

void SheetVisual::draw(FrameBuilder& builder, std::span<const Copy> copies) const {
  const Copy& copy = copies[0];
  if (!copy.visible()) {
    return;
  }
  const SheetFrame where = frame(builder, copy);
  DrawBuffers& buffers = builder.buffers[buffers_];
  buffers.poses[0] = plain(where.stretched());
  buffers.tints[0] = copy.tint;
  for (std::size_t i = 0; i < buffers.vertices.size(); ++i) {
    Vertex& vertex = buffers.vertices[i] = grid_.mesh.vertices[i];
    vertex.position.z = actor_.displacement(on_sheet(to_glm(vertex.uv), where.aspect), where.aspect, copy.shape_time);
  }
  Draw& draw = add_picture(builder, where, copy, grid_);
  draw.material.double_sided = true;
  draw.poses = buffers.poses;
  draw.tints = buffers.tints;
  draw.vertices = buffers.vertices;
}

} // namespace kakera
