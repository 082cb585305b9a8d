#include "authoring/settings.hpp"
#include "document/anchors.hpp"
#include "ui/viewport/overlay.hpp"
#include "workspace/keys.hpp"

namespace kakera::ui {
namespace {

using document::AnchorScreen;

/// Once the anchor is dragged into another ninth of the screen, it attaches to the corner or edge of that ninth.
DragUpdate anchor_drag(Workspace& workspace, const Address& address, const AnchorScreen& screen, vec2 from) {
  const Node& anchor = *document::find(workspace.scene(), address);
  const Corner first_corner = get(anchor, &AnchorSettings::corner);
  const float scale = settings_of<RootSettings>(workspace.scene()).hud_scale(screen.viewport);
  const vec2 start = document::corner_pixel(first_corner, screen) +
                     workspace::value_at(anchor, &AnchorSettings::offset, workspace.playback().time()) * scale;
  return [=, &workspace](vec2 to, bool snapping) {
    const vec2 place = start + to - from;
    const Corner under = document::corner_at(place, screen.viewport);
    const Corner corner = under == document::corner_at(start, screen.viewport) ? first_corner : under;
    workspace.edit({}, [&](document::Scene& scene) { document::attach_anchor(scene, address, corner, screen); });
    const float step = snapping ? 10 : 1;
    workspace.set_value_at_playhead(address, &AnchorSettings::offset,
                                    glm::round((place - document::corner_pixel(corner, screen)) / scale / step) * step);
  };
}

} // namespace

void add_anchor_manipulators(const Pane& pane, Overlay& overlay) {
  if (!pane.packet.hud.shown) {
    return;
  }
  Workspace& workspace = pane.workspace;
  const document::Scene& scene = workspace.scene();
  const auto [left, top, right, bottom] = pane.packet.hud.safe_area;
  const AnchorScreen screen{pane.lens.viewport,
                            {left * pane.scale, top * pane.scale, right * pane.scale, bottom * pane.scale}};
  for (const stage::HudWidget& widget : pane.packet.hud.widgets) {
    const auto anchor = std::ranges::find_if(
        scene.children, [&](const Node& n) { return n.kind == kinds::anchor && n.name == widget.name; });
    if (anchor == scene.children.end()) {
      continue;
    }
    const Address address{static_cast<std::size_t>(anchor - scene.children.begin())};
    const bool selected = address == workspace.selection();
    Manipulator& manipulator = overlay.manipulators.emplace_back(Manipulator{
        QObject::tr("Move %1").arg(to_qt(widget.name)), Manipulator::Shape::Target, to_glm(widget.pixel) * pane.scale,
        selected || widget.widget == stage::Widget::None ? theme::accent : Qt::transparent});
    if (selected) {
      manipulator.line = {document::corner_pixel(get(*anchor, &AnchorSettings::corner), screen), manipulator.place};
    }
    manipulator.grab = [&workspace, address, screen](vec2 from) {
      workspace.select(address);
      return anchor_drag(workspace, address, screen, from);
    };
  }
}

} // namespace kakera::ui
