#include "effects/sheet.hpp"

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

} // namespace

Handle SheetFrame::handle(std::string parameter) const {
  return {.parameter = std::move(parameter),
          .on_screen = layer != Layer::World,
          .origin = moved(matrix, vec3(on_sheet({0, 0}, aspect), 0)),
          .axes = {matrix[0] * aspect, -matrix[1], matrix[2]}};
}

Sheet::Sheet(const Node& node, const Actor& actor, Workshop& workshop)
    : actor_(actor), screen_(node.kind == "screen"), settings_(settings_of<SheetSettings>(node)),
      anchor_(index_in(workshop.assets.anchor_names, settings_.anchor)),
      grid_(make_grid(actor.swells() ? settings_.subdivisions : 1)),
      slate_(workshop.reserve({.pieces = 1, .vertices = actor.swells() ? grid_.mesh.vertices.size() : 0})) {
  workshop.offer(grid_);
  if (screen_) {
    const auto screen = settings_of<ScreenSettings>(node);
    settings_.place = SheetPlace::Hud;
    settings_.over_hud = screen.over_hud;
    settings_.fov = screen.fov;
  }
}

void Sheet::place(Copy& copy, const Situation& situation) const {
  if (settings_.place == SheetPlace::Hud) {
    copy.placed = !anchor_ || situation.anchors[*anchor_];
  }
  // Until the screen breaks, the game is still showing itself.
  copy.shown = copy.shown && !(screen_ && actor_.breaker != nullptr);
}

std::optional<vec2> Sheet::pixel(const Canvas& canvas) const {
  if (settings_.place == SheetPlace::World) {
    return std::nullopt;
  }
  const vec2 middle = canvas.lens.viewport / 2.0F;
  return anchor_ ? canvas.situation->anchors[*anchor_].value_or(middle) : middle;
}

SheetFrame Sheet::frame(const Canvas& canvas, const Copy& copy) const {
  if (settings_.place == SheetPlace::World) {
    Transform pose = copy.pose;
    pose.scale *= settings_.size;
    return {canvas.drawn_matrix(copy, pose.matrix()), actor_.assets.aspect, copy.layer};
  }
  const vec2 viewport = canvas.lens.viewport;
  const float height = screen_ ? viewport.y : settings_.hud_size * canvas.situation->hud_scale;
  const mat3 own(Transform{{}, copy.pose.rotation, copy.pose.scale * height}.matrix());
  return {affine(mat3(x_axis, -y_axis, z_axis) * own, vec3(*pixel(canvas), 0)),
          screen_ ? viewport.x / viewport.y : actor_.assets.aspect,
          settings_.over_hud ? Layer::OverHud : Layer::UnderHud,
          viewport.y / 2 / std::tan(glm::radians(settings_.fov) / 2)};
}

Draw& Sheet::add_picture(Canvas& canvas, const SheetFrame& frame, const Copy& copy, const SharedMesh& mesh) const {
  // A capture's alpha is whatever the game's frame held, so it is ignored.
  const bool solid = screen_ && copy.tint.a >= 1;
  const Material material{.blend = solid ? Blend::Opaque : Blend::Alpha,
                          .texture = actor_.assets.texture,
                          .alpha_cutoff = screen_ ? 0 : 0.01F};
  Draw& draw = canvas.add(frame.layer, material, mesh);
  draw.depth_write = true;
  draw.eye_distance = frame.eye_distance;
  draw.uv_offset = plain(copy.uv_offset);
  draw.wrap = copy.wrap.value_or(Wrap::Clamp);
  return draw;
}

void Sheet::draw(Canvas& canvas, std::span<const Copy> copies) const {
  const Copy& copy = copies[0];
  if (!copy.visible()) {
    return;
  }
  const SheetFrame where = frame(canvas, copy);
  Slate& slate = canvas.slates[slate_];
  slate.poses[0] = plain(where.stretched());
  slate.tints[0] = copy.tint;
  for (std::size_t i = 0; i < slate.vertices.size(); ++i) {
    Vertex& vertex = slate.vertices[i] = grid_.mesh.vertices[i];
    vertex.position.z = actor_.swell(on_sheet(to_glm(vertex.uv), where.aspect), where.aspect, copy.shape_time);
  }
  Draw& draw = add_picture(canvas, where, copy, grid_);
  draw.material.double_sided = true;
  draw.poses = slate.poses;
  draw.tints = slate.tints;
  draw.vertices = slate.vertices;
}

} // namespace kakera
