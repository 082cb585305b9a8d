#pragma once

#include "frame_texture.hpp"
#include "variant.hpp"

#include <kakera/instance.hpp>

#include <map>

namespace kakera::godot {

/// An instance with its inputs and its frame. NativePreset::instantiate makes one.
class NativeInstance {
public:
  static constexpr const char* class_name = "KakeraNativeInstance";
  static void register_class();

  /// Godot makes one of every class to learn about it. That one plays an empty preset.
  NativeInstance();
  NativeInstance(const Preset& preset, const Options& options);

  void set_view(Vec3 position, Quat rotation, double fov_y, double ortho_height, Vec2 viewport, double pixel_size);
  /// Nil leaves the anchor where the preset puts it.
  void set_anchor(std::int64_t index, const Variant& pixel);
  /// A position of nil takes the point away.
  void set_point(std::int64_t index, const Variant& position, Quat rotation, Vec3 velocity, Vec3 spin);
  /// A position of nil leaves the preset's own impact.
  void set_hit(const Variant& position, Vec3 direction, double strength);
  /// Nil takes the floor away.
  void set_floor(const Variant& height);

  /// A negative seed is the designer's.
  void reset(std::int64_t seed);
  void seek(double game, double unscaled);
  /// These two return how many events are due.
  std::int64_t advance(double game, double unscaled);
  std::int64_t skip();
  /// The last move's events, each as [name, value, position, sound, volume, pitch, voice].
  Variant events();
  Variant feedback();
  double duration() { return instance_.duration(); }
  bool finished() { return instance_.finished(); }
  /// The messages of what is wrong now, or nil if they are those that it returned last.
  Variant new_problems();

  /// Fills the frame.
  void draw() { instance_.draw(inputs_.view, frame_); }
  /// The frame's texture, or nil if it is the one that it returned last.
  Variant new_texels();
  /// The frame's draws, or nil if they differ from those that it returned last only in what the texture holds.
  Variant new_draws();
  /// The box around the frame's draws in the world, or nil.
  Variant bounds();
  Variant clip_times(std::int64_t draw);
  /// Each mesh that it may draw, as [id, count of sections].
  Variant meshes();
  Variant section(std::int64_t mesh_id, std::int64_t index);

  /// The bodies of the actor that a physics engine needs: those that are loose, and the fixed parts of a broken copy.
  /// It is nil while just `known_loose` are loose.
  Variant loose_bodies(std::int64_t actor, std::int64_t known_loose);
  /// `poses` holds eight floats for each body that the caller has: its index, its position and its rotation.
  void place_bodies(std::int64_t actor, const Variant& poses);

  /// Returns why the hit is refused, or an empty string.
  Variant add_hit(double time, Vec3 position, Vec3 direction, double radius, double strength);
  /// What the ray meets of all that stands, or nil.
  Variant cast_ray(Vec3 origin, Vec3 direction, double max_distance);
  /// The points of each shard's hull, from its centre.
  Variant hulls(std::int64_t actor);
  /// Eight floats for each body: its scale, or 0 once it is loose, and the position and rotation at which it stands.
  /// It is nil if they are those that it returned last for the actor, unless `again` is set.
  Variant new_standing(std::int64_t actor, bool again);
  /// Nil lets the clip follow the effect's time. Both return whether the runtime took it.
  bool set_clip_time(std::int64_t actor, const Variant& seconds);
  /// `poses` holds ten floats for each bone: its position, rotation and scale.
  bool set_bones(std::int64_t actor, const Variant& poses);
  Variant bones(std::int64_t actor);

private:
  /// What of a draw its nodes and materials depend on.
  struct Setup {
    std::uint32_t actor;
    Layer layer;
    bool is_sheet, depth_test, depth_write;
    Wrap wrap;
    std::uint64_t mesh_id;
    std::size_t section_or_copies;
    Material material;

    explicit Setup(const Draw& draw);
    bool operator==(const Setup&) const = default;
  };

  Instance instance_;
  Inputs inputs_;
  Frame frame_;
  FrameTexture texture_;
  std::span<const Event> events_;
  std::vector<const Diagnostic*> problems_;
  std::vector<Setup> setups_;
  std::vector<Pose> body_poses_;
  std::map<std::int64_t, std::vector<float>> standing_; ///< The key is the actor.
  std::vector<float> next_standing_;
};

} // namespace kakera::godot
