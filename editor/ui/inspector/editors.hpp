#pragma once

#include "ui/parts.hpp"

namespace kakera::ui {

class NumberField;
class SpotTool;

/// One parameter of one node.
struct Binding {
  Workspace& workspace;
  Address address;
  const Parameter& parameter;
  std::function<void(const Address&, const Parameter&)> choose_file;
  SpotTool& spot_tool;

  /// Returns null once the node has gone.
  const Node* node() const { return document::find(workspace.scene(), address); }
  Value value() const;
  void set(const Value& value) const { workspace.set_value_at_playhead(address, parameter, value); }
  void begin_drag() const { workspace.begin_drag(QObject::tr("Change %1").arg(parameter.presentation->label)); }
};

struct Editor {
  QWidget* widget = nullptr;
  std::function<void(const Value&)> show; ///< It shows a value without making an edit.
  bool wide = false;                      ///< It goes under its label, not beside it.
};

/// The control for a parameter's type and role.
Editor make_editor(const Binding& binding);

/// The control for a field of spots, which turns the viewport's spot tool on and off.
Editor spots_editor(const Binding& binding);

/// A choice or a name, as the designer reads it.
QString option_label(const Parameter& parameter, const std::string& name);
/// Makes the frames that are typed into the field those of the timeline.
void follow_frame_rate(NumberField& field, const workspace::Playback& playback);

/// The model that an actor's last bake used, or null.
const importer::Model* model_of(const Workspace& workspace, const Node& actor);

} // namespace kakera::ui
