#pragma once

#include "bake/baker.hpp"
#include "stage/player.hpp"
#include "workspace/playback.hpp"

class QUndoStack;

namespace kakera::workspace {

class Preview;

/// The open scene with its history, selection, playhead and preview. Use it on the UI thread only.
class Workspace : public QObject {
  Q_OBJECT
public:
  using Change = std::function<void(document::Scene&)>;

  /// Holds an empty scene.
  explicit Workspace(QObject* parent = nullptr);
  ~Workspace() override;

  /// References into it last until the next edit.
  const document::Scene& scene() const;
  /// Starts afresh: no history, no solo, the playhead at 0 and the main effect selected.
  void reset(document::Scene scene);

  /// Makes one undo step, or none if nothing changed. When `change` throws Error the scene stays as it was, `failed` is
  /// sent, and the result is false. Undo and redo bring back the selection too.
  bool edit(const QString& label, const Change& change);
  /// Does the same for a change that returns the node to select, as document::add does.
  bool edit_and_select(const QString& label, const std::function<document::Address(document::Scene&)>& change);
  /// Makes an edit that is named after the parameter.
  bool set_value(const document::Address& address, const Parameter& parameter, const Value& value);
  template <class Settings, class T>
  bool set_value(const document::Address& address, T Settings::* member, const std::type_identity_t<T>& value) {
    return set_value(address, parameter_of(member), to_value(member, value));
  }
  /// Does the same, except that a parameter gets a key at the playhead if it has keys, or if auto-key is on.
  bool set_value_at_playhead(const document::Address& address, const Parameter& parameter, const Value& value);
  template <class Settings, class T>
  bool set_value_at_playhead(const document::Address& address, T Settings::* member,
                             const std::type_identity_t<T>& value) {
    return set_value_at_playhead(address, parameter_of(member), to_value(member, value));
  }
  /// While it is on, a change to an actor's or an effect's field is keyed, if that field can be.
  void set_auto_key(bool on);
  /// Disables an actor or an effect that is enabled, and enables one that is not.
  void toggle_enabled(const document::Address& address);

  /// All edits until end_drag make one undo step, or none if the scene ends as it began. Their own labels are unused.
  void begin_drag(const QString& label);
  void end_drag();
  /// Puts back the scene of begin_drag. Like end_drag, it does nothing outside a drag.
  void cancel_drag();
  bool dragging() const;

  QUndoStack& history();

  /// It is always a node of the scene. The empty address is the scene itself, and means that nothing is selected.
  const document::Address& selection() const;
  void select(const document::Address& address);

  Playback& playback();

  /// While any actor or effect is soloed, the preview mutes those beside it. This is neither saved nor exported.
  bool is_solo(const document::Address& address) const;
  void set_solo(const document::Address& address, bool solo);

  /// The latest bake, which may be a few edits behind the scene. When it did not load, `playable` is the last that did;
  /// before any has, `playable` is null.
  const bake::Baked& baked() const;
  /// Plays baked().playable, and is null when that is. Each bake replaces it with one that has the same Viewing.
  stage::Player* player();
  /// Whether baked() is the full bake of the scene as it is now.
  bool settled() const;

  Preview& preview();
  importer::Library& library();

signals:
  /// It is sent after an edit, each move of a drag, undo, redo and reset.
  void scene_changed();
  /// Another scene was opened. This is sent before scene_changed, and the first bake follows later.
  void scene_replaced();
  void selection_changed();
  void solo_changed();
  /// baked() and player() are new.
  void baked_changed();
  /// How far the bake has come. An empty step means that it has ended.
  void bake_progress(const QString& step, double fraction);
  /// Something that the designer asked for was refused. The window shows the message, as plain text.
  void failed(const QString& message);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace kakera::workspace
