#ifndef KAKERA_H
#define KAKERA_H

/* Kakera's runtime, for C99 and for bindings. It wraps the C++ API, whose headers say what each value means.
 *
 * A struct that starts with `size` may grow in later releases: set that to its sizeof before any call, also when the
 * call fills the struct. The library accepts the size of every release up to its own: it gives the fields that an older
 * struct lacks their defaults, and writes nothing past its end. The other structs never change.
 *
 * Use one handle on one thread at a time, except a preset. */

#include <stddef.h>
#include <stdint.h>

/* The release that these headers are of. The build reads its version from here. */
#define KAKERA_VERSION_MAJOR 0
#define KAKERA_VERSION_MINOR 2
#define KAKERA_VERSION_PATCH 0

/* On Windows, the DLL's own build defines KAKERA_EXPORTS, and linking kakera::kakera defines KAKERA_IMPORTS. A program
 * that defines neither can link either library. This header includes no other of Kakera's, so that it can be copied
 * alone. */
#if defined(_WIN32) && defined(KAKERA_EXPORTS)
#define KAKERA_C_API __declspec(dllexport)
#elif defined(_WIN32) && defined(KAKERA_IMPORTS)
#define KAKERA_C_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define KAKERA_C_API __attribute__((visibility("default")))
#else
#define KAKERA_C_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): C has no namespaces. */

typedef int32_t kakera_result;
enum {
  KAKERA_OK,
  KAKERA_ERROR_NULL,         /* A handle or a pointer that is needed is null. */
  KAKERA_ERROR_STRUCT_SIZE,  /* A struct's `size` is not one that this release knows. */
  KAKERA_ERROR_SHORT_BUFFER, /* The count that is needed has been written. */
  KAKERA_ERROR_PRESET,       /* The bytes are not a sound preset. */
  KAKERA_ERROR_ARGUMENT,     /* An index, a name or a value is out of range. */
  KAKERA_ERROR_MEMORY
};

/* Why this thread's last failed call failed, in UTF-8. Valid until its next failure. */
KAKERA_C_API const char* kakera_last_error(void);

typedef struct kakera_version {
  uint32_t size;
  int32_t major, minor, patch;
  int32_t preset_format; /* The newest version of presets that it loads. */
} kakera_version;

/* The release of the library that is running. */
KAKERA_C_API kakera_result kakera_get_version(kakera_version* version);

typedef struct kakera_preset kakera_preset;
typedef struct kakera_instance kakera_instance;
typedef struct kakera_frame kakera_frame;
typedef struct kakera_shards kakera_shards;

typedef struct kakera_pose {
  float position[3];
  float rotation[4]; /* x, y, z, w */
  float scale[3];
} kakera_pose;

typedef struct kakera_vertex {
  float position[3];
  float normal[3];
  float uv[2];
  uint8_t color[4];
  uint32_t piece;
} kakera_vertex;

/* ---- Presets ---- */

enum {
  KAKERA_ACTORS,
  KAKERA_ANCHORS,
  KAKERA_POINTS,
  KAKERA_TEXTURES,
  KAKERA_WARNINGS,   /* Messages from loading. */
  KAKERA_EVENTS,     /* The names of the events that it can send. */
  KAKERA_PARAMETERS, /* The names that an override can have. */
  KAKERA_MODELS,     /* For each actor, the GLB file of its intact model, relative to the preset's file, or "". */
  KAKERA_SOUNDS,     /* The names of the sounds' slots. */
  KAKERA_SOUND_FILES /* For each of those, its file, relative to the preset's. */
};

enum {
  KAKERA_TYPE_BOOL,
  KAKERA_TYPE_WHOLE,
  KAKERA_TYPE_NUMBER,
  KAKERA_TYPE_CHOICE,
  KAKERA_TYPE_TEXT,
  KAKERA_TYPE_VEC2,
  KAKERA_TYPE_VEC3,
  KAKERA_TYPE_COLOR,
  KAKERA_TYPE_RANGE,
  KAKERA_TYPE_CURVE,
  KAKERA_TYPE_GRADIENT
};

typedef struct kakera_parameter {
  uint32_t size;
  int32_t type;
  double low, high;    /* Each number in it must lie in this range. */
  const char* value;   /* The preset's value, as JSON that an override accepts. */
  const char* choices; /* The names that a choice may have, as a JSON list. */
} kakera_parameter;

typedef struct kakera_texture {
  uint32_t size;
  int32_t capture;  /* Bind a capture of the screen. */
  const char* path; /* Relative to the preset's file; may be empty. */
} kakera_texture;

/* Instances keep what they need, so a preset may be freed before them. Its strings go with it. */
KAKERA_C_API kakera_result kakera_preset_load(const void* bytes, size_t size, kakera_preset** preset);
KAKERA_C_API void kakera_preset_free(kakera_preset* preset);
KAKERA_C_API kakera_result kakera_preset_count(const kakera_preset* preset, int32_t list, uint32_t* count);
KAKERA_C_API kakera_result kakera_preset_name(const kakera_preset* preset, int32_t list, uint32_t index,
                                              const char** name);
KAKERA_C_API kakera_result kakera_preset_find(const kakera_preset* preset, int32_t list, const char* name,
                                              uint32_t* index);
KAKERA_C_API kakera_result kakera_preset_texture(const kakera_preset* preset, uint32_t index, kakera_texture* texture);
KAKERA_C_API kakera_result kakera_preset_parameter(const kakera_preset* preset, uint32_t index,
                                                   kakera_parameter* parameter);

/* ---- Instances ---- */

enum { KAKERA_RIGHT_HANDED_Y_UP, KAKERA_LEFT_HANDED_Y_UP, KAKERA_LEFT_HANDED_Z_UP };

/* Wherever a pointer to these is null, Kakera's own are used. */
typedef struct kakera_conventions {
  uint32_t size;
  int32_t axes;
  float units_per_metre;
  int32_t clockwise;
  int32_t flip_v;
  int32_t linear_color;
  int32_t zero_to_one_depth; /* This and the rest are since 0.2. */
  int32_t reversed_depth;
  int32_t horizontal_fov;
  int32_t pixels_from_bottom;
} kakera_conventions;

enum { KAKERA_ENGINE_GODOT, KAKERA_ENGINE_THREE, KAKERA_ENGINE_UNITY, KAKERA_ENGINE_UNREAL };

typedef struct kakera_override {
  const char* name;  /* "actor.effect.parameter" or "actor.parameter" */
  const char* value; /* As in the preset's JSON. */
} kakera_override;

typedef struct kakera_supplied_shards {
  const char* actor;
  const kakera_shards* shards;
} kakera_supplied_shards;

typedef struct kakera_options {
  uint32_t size;
  int32_t has_seed;
  uint32_t seed;
  float aspect;
  int32_t reduced_motion;
  uint32_t override_count;
  uint32_t shards_count;
  uint32_t reserved;
  const kakera_conventions* conventions;
  const kakera_override* overrides;
  const kakera_supplied_shards* shards;
} kakera_options;

typedef struct kakera_view {
  uint32_t size;
  float position[3];
  float rotation[4];
  float fov_y;
  float ortho_height; /* Above 0, the camera is orthographic. */
  float viewport[2];
  float pixel_size;
  float safe_area[4];      /* Pixels lost at the left, top, right and bottom. */
  float nearest, farthest; /* The depth range of a world draw's clip_matrix. */
} kakera_view;

typedef struct kakera_point {
  float position[3];
  float rotation[4];
  float velocity[3];
  float spin[3];
} kakera_point;

typedef struct kakera_event {
  uint32_t size;
  uint32_t copy;
  double time;
  double value;
  float position[3];
  int32_t unscaled; /* Its time is on the unscaled clock. */
  const char* name; /* Both live as long as the instance. */
  const char* actor;
  int32_t sound; /* This and the rest are since 0.2. It is an index in KAKERA_SOUNDS, or -1. */
  float volume;
  float pitch;
  uint32_t voice;
} kakera_event;

typedef struct kakera_anchor_feedback {
  float scale;
  uint32_t arrivals;
  double paid;
} kakera_anchor_feedback;

typedef struct kakera_feedback {
  uint32_t size;
  float fov_offset;
  double time_scale;
  float camera_offset[3];
  float camera_turn[4];
  uint32_t anchor_count;
  const kakera_anchor_feedback* anchors; /* They last until the next call for this instance. */
} kakera_feedback;

typedef struct kakera_status {
  uint32_t size;
  int32_t finished;
  double duration;
  uint32_t event_count;   /* Of the last move. */
  uint32_t problem_count; /* Refused options, missing anchors or points, unusable inputs. */
  uint32_t mesh_count;    /* Since 0.2. kakera_instance_mesh has this many. */
  uint32_t reserved;
} kakera_status;

typedef struct kakera_moment {
  double time;
  int32_t unscaled; /* Its time is on the unscaled clock. */
  uint32_t reserved;
} kakera_moment;

/* Each fills a struct whose `size` is set. */
KAKERA_C_API kakera_result kakera_conventions_defaults(kakera_conventions* conventions);
KAKERA_C_API kakera_result kakera_conventions_for(int32_t engine, kakera_conventions* conventions);
KAKERA_C_API kakera_result kakera_options_defaults(kakera_options* options);
KAKERA_C_API kakera_result kakera_view_defaults(kakera_view* view);
/* Turns the view's camera, upright, toward three floats, in Kakera's own axes. */
KAKERA_C_API kakera_result kakera_view_look_at(kakera_view* view, const float* target);

/* `options` may be null. */
KAKERA_C_API kakera_result kakera_instance_create(const kakera_preset* preset, const kakera_options* options,
                                                  kakera_instance** instance);
KAKERA_C_API void kakera_instance_free(kakera_instance* instance);

/* Inputs hold until they are set again. A null pixel, point or position takes that input away. */
KAKERA_C_API kakera_result kakera_instance_set_view(kakera_instance* instance, const kakera_view* view);
KAKERA_C_API kakera_result kakera_instance_set_anchor(kakera_instance* instance, uint32_t index, const float* pixel);
KAKERA_C_API kakera_result kakera_instance_set_point(kakera_instance* instance, uint32_t index,
                                                     const kakera_point* point);
KAKERA_C_API kakera_result kakera_instance_set_hit(kakera_instance* instance, const float* position,
                                                   const float* direction, float strength);
KAKERA_C_API kakera_result kakera_instance_set_floor(kakera_instance* instance, const float* position,
                                                     const float* normal);

KAKERA_C_API kakera_result kakera_instance_advance(kakera_instance* instance, double game_time, double unscaled_time);
KAKERA_C_API kakera_result kakera_instance_seek(kakera_instance* instance, double game_time, double unscaled_time);
KAKERA_C_API kakera_result kakera_instance_skip(kakera_instance* instance);
/* Goes back to before the first move, without allocating. A null seed is the one that it was made with. Its inputs
 * hold, and its frames stay valid. It forgets its hits, clip times and bones. */
KAKERA_C_API kakera_result kakera_instance_reset(kakera_instance* instance, const uint32_t* seed);
/* The moments, not yet passed, whose inputs a move to these times would keep for good, such as a break. To make a jump
 * equal playing, seek to the earliest with that moment's inputs, until none is left. */
KAKERA_C_API kakera_result kakera_instance_latches(kakera_instance* instance, double game_time, double unscaled_time,
                                                   kakera_moment* moments, uint32_t capacity, uint32_t* count);

KAKERA_C_API kakera_result kakera_instance_status(const kakera_instance* instance, kakera_status* status);
KAKERA_C_API kakera_result kakera_instance_event(const kakera_instance* instance, uint32_t index, kakera_event* event);
/* Since 0.2. What the game should do to its own camera, clock and HUD, at the time of the last move. */
KAKERA_C_API kakera_result kakera_instance_feedback(kakera_instance* instance, kakera_feedback* feedback);
KAKERA_C_API kakera_result kakera_instance_problem(const kakera_instance* instance, uint32_t index,
                                                   const char** message);

/* ---- Frames ---- */

enum { KAKERA_LAYER_WORLD, KAKERA_LAYER_UNDER_HUD, KAKERA_LAYER_OVER_HUD };
enum { KAKERA_SHADING_UNLIT, KAKERA_SHADING_LIT, KAKERA_SHADING_GLASS };
enum { KAKERA_BLEND_OPAQUE, KAKERA_BLEND_ALPHA, KAKERA_BLEND_ADDITIVE };
enum { KAKERA_WRAP_REPEAT, KAKERA_WRAP_MIRROR, KAKERA_WRAP_CLAMP };

/* What it points to lives until the frame is drawn into again or freed. */
typedef struct kakera_draw {
  uint32_t size;
  uint32_t actor;
  uint64_t mesh_id; /* 0 for an intact model, which the game draws itself, once for each pose. */
  int32_t layer;
  int32_t depth_test;
  int32_t depth_write;
  int32_t wrap;
  float uv_offset[2];
  float clip_matrix[16];   /* By columns, from posed vertices to clip space. */
  uint32_t material_count; /* 1 for a mesh; for an intact model, as many as replace its own. */
  uint32_t vertex_count;
  uint32_t index_count;
  uint32_t changed_count;
  uint32_t range_count;
  uint32_t pose_count;
  const kakera_vertex* vertices;
  const uint32_t* indices;
  const kakera_vertex* changed; /* This frame's stand-ins for the first vertices. */
  const uint32_t* ranges;       /* A first index and a count, for each run of triangles to draw. */
  const float* poses;           /* 3 rows of 4 for each piece. */
  const float* solid_poses;     /* Null, or the poses to light it by. */
  const float* tints;           /* 4 for each piece. */
  const float* clip_times;      /* Null for a mesh. */
  const char* clip;
  /* Since 0.2. On the HUD, above 0: perspective, from an eye this many pixels in front of the viewport's centre. It is
   * a double so that the struct grows on every platform, where a float would fit in the padding of some. */
  double eye_distance;
  float glow[4]; /* Since 0.2. Add it to a lit surface's emission, and to an unlit one's colour. */
} kakera_draw;

typedef struct kakera_material {
  uint32_t size;
  int32_t shading;
  int32_t blend;
  float color[4];
  float emissive[4];
  int32_t texture; /* Slots, or -1. */
  int32_t normal_texture;
  int32_t metal_roughness_texture;
  float metallic;
  float roughness;
  float rim;
  float alpha_cutoff;
  int32_t double_sided;
  int32_t crisp;
  int32_t emissive_texture; /* This and the rest are since 0.2. */
  int32_t occlusion_texture;
  int32_t transmission_texture;
  float emissive_strength;
  float occlusion_strength;
  float transmission;
  float ior;
  float thickness;
  float attenuation_color[4];
  float attenuation_distance;
  float softness;
} kakera_material;

typedef struct kakera_actor {
  uint32_t size;
  uint32_t actor;
  uint32_t copy;
  int32_t visible;
  kakera_pose pose;
  float screen[2];
  float overlay_scale;
} kakera_actor;

typedef struct kakera_flat_vertex {
  float position[3];
  float uv[2];
  float color[4];
} kakera_flat_vertex;

/* Keep one for each camera. It shows the instance as it then is, and may be freed before or after it. */
KAKERA_C_API kakera_result kakera_frame_create(const kakera_instance* instance, kakera_frame** frame);
KAKERA_C_API void kakera_frame_free(kakera_frame* frame);
KAKERA_C_API kakera_result kakera_frame_update(kakera_frame* frame, const kakera_view* view, uint32_t* draw_count,
                                               uint32_t* actor_count);
KAKERA_C_API kakera_result kakera_frame_draw(const kakera_frame* frame, uint32_t index, kakera_draw* draw);
KAKERA_C_API kakera_result kakera_frame_material(const kakera_frame* frame, uint32_t draw, uint32_t index,
                                                 kakera_material* material);
KAKERA_C_API kakera_result kakera_frame_actor(const kakera_frame* frame, uint32_t index, kakera_actor* actor);
/* The box around all that it draws in the world layer, as three floats for each corner. When it draws nothing there,
 * `low` is above `high`. */
KAKERA_C_API kakera_result kakera_frame_bounds(const kakera_frame* frame, float* low, float* high);
/* One draw as triangles that need only texture x vertex colour. An intact model has none. */
KAKERA_C_API kakera_result kakera_frame_flatten(kakera_frame* frame, uint32_t draw, kakera_flat_vertex* vertices,
                                                uint32_t capacity, uint32_t* count);

/* ---- Shards, and the game's own physics ---- */

typedef struct kakera_section {
  uint32_t first;
  uint32_t count;
  uint32_t material; /* 0xFFFFFFFF for faces made by a cut. */
  int32_t inner;
} kakera_section;

typedef struct kakera_mesh {
  uint32_t size;
  uint32_t vertex_count;
  uint32_t index_count;
  uint32_t section_count;
  const kakera_vertex* vertices;
  const uint32_t* indices;
  const kakera_section* sections;
  uint64_t id; /* Since 0.2. From kakera_instance_mesh, it is the mesh_id of draws. Elsewhere it is 0, or ignored. */
} kakera_mesh;

typedef struct kakera_pyramid_options {
  uint32_t size;
  uint32_t shards;
  float depth;
  int32_t stay_inside;
  float thickness;
  uint32_t seed;
  const kakera_conventions* conventions;
} kakera_pyramid_options;

typedef struct kakera_shard {
  uint32_t size;
  float center[3];
  float volume;
  int32_t fixed;
  uint32_t hull_count;
  uint32_t reserved;
  const float* hull; /* 3 for each point, from `center`. */
} kakera_shard;

typedef struct kakera_body {
  uint32_t size;
  kakera_pose pose;
  float mass;
  float delay;
  float velocity[3];
  float spin[3];
} kakera_body;

/* One of the meshes that the instance may draw, to upload before it plays. What it points to lives as long as the
 * instance. */
KAKERA_C_API kakera_result kakera_instance_mesh(const kakera_instance* instance, uint32_t index, kakera_mesh* mesh);

KAKERA_C_API kakera_result kakera_pyramid_defaults(kakera_pyramid_options* options);
KAKERA_C_API kakera_result kakera_break_mesh(const kakera_mesh* mesh, const kakera_pyramid_options* options,
                                             kakera_shards** shards);
KAKERA_C_API kakera_result kakera_break_shard(const kakera_shards* whole, uint32_t index,
                                              const kakera_pyramid_options* options, kakera_shards** shards);
/* What an actor breaks into. Free it like any other. */
KAKERA_C_API kakera_result kakera_instance_shards(const kakera_instance* instance, uint32_t actor,
                                                  kakera_shards** shards);
KAKERA_C_API void kakera_shards_free(kakera_shards* shards);
KAKERA_C_API kakera_result kakera_shards_mesh(const kakera_shards* shards, kakera_mesh* mesh, uint32_t* shard_count);
KAKERA_C_API kakera_result kakera_shards_shard(const kakera_shards* shards, uint32_t index, kakera_shard* shard);
/* One for each shard of each copy, once a copy has broken. `size` is read from the first, and is the array's stride. */
KAKERA_C_API kakera_result kakera_instance_bodies(const kakera_instance* instance, uint32_t actor, kakera_body* bodies,
                                                  uint32_t capacity, uint32_t* count);
KAKERA_C_API kakera_result kakera_instance_place_bodies(kakera_instance* instance, uint32_t actor,
                                                        const kakera_pose* poses, uint32_t count);

/* ---- Damage in stages. All of it is since 0.2. ---- */

typedef struct kakera_hit {
  uint32_t size;
  float radius;
  double time;
  float position[3];
  float direction[3];
  float strength;
  uint32_t reserved;
} kakera_hit;

typedef struct kakera_ray_hit {
  uint32_t size;
  int32_t found; /* When it is 0, the rest has no meaning. */
  uint32_t actor;
  uint32_t body;
  float position[3];
  float normal[3];
  float distance;
} kakera_ray_hit;

typedef struct kakera_shard_state {
  uint32_t size;
  int32_t loose;
  kakera_pose pose;
} kakera_shard_state;

/* A hit that is refused changes nothing, and kakera_last_error says why. */
KAKERA_C_API kakera_result kakera_instance_add_hit(kakera_instance* instance, const kakera_hit* hit);
/* `size` is read from the first, and is the stride of the array. */
KAKERA_C_API kakera_result kakera_instance_hits(const kakera_instance* instance, kakera_hit* hits, uint32_t capacity,
                                                uint32_t* count);
KAKERA_C_API kakera_result kakera_instance_remove_hits_after(kakera_instance* instance, double time);
/* The origin and the direction are three floats each. */
KAKERA_C_API kakera_result kakera_instance_cast_ray(const kakera_instance* instance, const float* origin,
                                                    const float* direction, float max_distance, kakera_ray_hit* hit);
KAKERA_C_API kakera_result kakera_instance_shard_state(const kakera_instance* instance, uint32_t actor, uint32_t body,
                                                       kakera_shard_state* state);
/* With null, the clip follows the instance's own time again. */
KAKERA_C_API kakera_result kakera_instance_set_clip_time(kakera_instance* instance, uint32_t actor,
                                                         const double* seconds);
/* The names live as long as the instance. */
KAKERA_C_API kakera_result kakera_instance_bones(const kakera_instance* instance, uint32_t actor, const char** names,
                                                 uint32_t capacity, uint32_t* count);
KAKERA_C_API kakera_result kakera_instance_set_bones(kakera_instance* instance, uint32_t actor,
                                                     const kakera_pose* poses, uint32_t count);

/* ---- Pixel art for objects that the game moves itself ---- */

typedef struct kakera_quantization {
  uint32_t size;
  float yaw_step, pitch_step, roll_step;
  int32_t view_space;
  int32_t flatten;
  int32_t pixel_snap;
} kakera_quantization;

/* Set `margin`, in degrees, and zero the rest. Keep one for each object and camera. */
typedef struct kakera_hysteresis {
  float margin;
  int32_t has_shown;
  float shown[3];
} kakera_hysteresis;

KAKERA_C_API kakera_result kakera_quantization_defaults(kakera_quantization* steps);
/* Rounds `pose`, a copy of the game's, and writes the 3 rows of 4 to draw with. `hysteresis` may be null. */
KAKERA_C_API kakera_result kakera_quantize(kakera_pose* pose, const kakera_quantization* steps, const kakera_view* view,
                                           kakera_hysteresis* hysteresis, const kakera_conventions* conventions,
                                           float* matrix);
KAKERA_C_API kakera_result kakera_view_snap(kakera_view* view, const kakera_conventions* conventions);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
