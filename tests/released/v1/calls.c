#include <kakera/kakera.h>

#include <stdio.h>
#include <string.h>

static int failures;

static void expect(int holds, const char* what) {
  if (!holds) {
    fprintf(stderr, "Not so: %s (%s)\n", what, kakera_last_error());
    ++failures;
  }
}
#define EXPECT(condition) expect((condition), #condition)
#define SUCCEEDS(call) EXPECT((call) == KAKERA_OK)
#define FAILS(call, code, reason) EXPECT((call) == (code) && strstr(kakera_last_error(), (reason)) != NULL)

static const char text[] =
    "{\"format\": \"kakera-preset\", \"version\": 1, \"anchors\": [{\"name\": \"purse\"}], \"actors\": ["
    "{\"kind\": \"model\", \"name\": \"pane\", \"effects\": [{\"kind\": \"glass_explode\", \"name\": \"explode\"}]},"
    "{\"kind\": \"screen\", \"name\": \"screen\", \"image\": \"shot.png\"}]}";

static kakera_shards* break_a_triangle(void) {
  const kakera_vertex vertices[3] = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
  uint32_t indices[3] = {0, 1, 7};
  const kakera_section section = {.count = 3};
  kakera_mesh mesh = {sizeof mesh, 3, 3, 1, vertices, indices, &section};
  kakera_pyramid_options options = {.size = sizeof options};
  kakera_shards* shards = NULL;
  kakera_shards* again = NULL;
  SUCCEEDS(kakera_pyramid_defaults(&options));
  options.shards = 4;
  EXPECT(kakera_break_mesh(&mesh, &options, &shards) == KAKERA_ERROR_ARGUMENT);
  indices[2] = 2;
  SUCCEEDS(kakera_break_mesh(&mesh, &options, &shards));
  uint32_t count = 0;
  kakera_shard shard = {.size = sizeof shard};
  SUCCEEDS(kakera_shards_mesh(shards, &mesh, &count));
  SUCCEEDS(kakera_shards_shard(shards, 0, &shard));
  EXPECT(count == 4 && shard.volume > 0 && shard.hull_count >= 4);
  FAILS(kakera_break_shard(shards, 4, &options, &again), KAKERA_ERROR_ARGUMENT, "There are 4");
  SUCCEEDS(kakera_break_shard(shards, 0, &options, &again));
  kakera_shards_free(again);
  return shards;
}

static kakera_instance* start(void) {
  kakera_preset* preset = NULL;
  FAILS(kakera_preset_load(text, 40, &preset), KAKERA_ERROR_PRESET, "Line 1");
  FAILS(kakera_preset_load(NULL, 40, &preset), KAKERA_ERROR_NULL, "null");
  SUCCEEDS(kakera_preset_load(text, strlen(text), &preset));
  uint32_t index = 9;
  const char* name = "";
  kakera_texture texture = {.size = sizeof texture};
  SUCCEEDS(kakera_preset_find(preset, KAKERA_ACTORS, "screen", &index));
  SUCCEEDS(kakera_preset_name(preset, KAKERA_ANCHORS, 0, &name));
  SUCCEEDS(kakera_preset_texture(preset, 0, &texture));
  EXPECT(index == 1 && strcmp(name, "purse") == 0 && texture.capture && strcmp(texture.path, "shot.png") == 0);
  FAILS(kakera_preset_find(preset, KAKERA_ANCHORS, "pruse", &index), KAKERA_ERROR_ARGUMENT, "purse");

  kakera_conventions conventions = {.size = sizeof conventions};
  kakera_options options = {.size = 4};
  kakera_instance* instance = NULL;
  FAILS(kakera_instance_create(preset, &options, &instance), KAKERA_ERROR_STRUCT_SIZE, "sizeof");
  options.size = sizeof options;
  SUCCEEDS(kakera_options_defaults(&options));
  SUCCEEDS(kakera_conventions_defaults(&conventions));
  kakera_shards* shards = break_a_triangle();
  const kakera_supplied_shards supplied = {"pane", shards};
  const kakera_override overrides[2] = {{"pane.explode.motion", "\"host\""}, {"pane.explode.bounce", "7"}};
  options.conventions = &conventions;
  options.overrides = overrides;
  options.override_count = 2;
  options.shards = &supplied;
  options.shards_count = 1;
  SUCCEEDS(kakera_instance_create(preset, &options, &instance));
  kakera_shards_free(shards);
  kakera_preset_free(preset);
  return instance;
}

static void play(kakera_instance* instance) {
  const float up[3] = {0, 1, 0};
  const char* problem = "";
  FAILS(kakera_instance_advance(NULL, 0, 0), KAKERA_ERROR_NULL, "instance");
  FAILS(kakera_instance_set_anchor(instance, 1, up), KAKERA_ERROR_ARGUMENT, "anchor");
  SUCCEEDS(kakera_instance_set_anchor(instance, 0, up));
  SUCCEEDS(kakera_instance_set_hit(instance, up, up, 2));
  SUCCEEDS(kakera_instance_set_floor(instance, NULL, NULL));
  SUCCEEDS(kakera_instance_seek(instance, 0.1, 0.1));
  SUCCEEDS(kakera_instance_problem(instance, 0, &problem));
  EXPECT(strstr(problem, "bounce") != NULL);

  kakera_body bodies[4] = {{.size = sizeof(kakera_body)}};
  kakera_shards* shards = NULL;
  uint32_t count = 0;
  FAILS(kakera_instance_bodies(instance, 0, bodies, 3, &count), KAKERA_ERROR_SHORT_BUFFER, "short");
  SUCCEEDS(kakera_instance_bodies(instance, 0, bodies, count, &count));
  const kakera_pose poses[4] = {bodies[0].pose, bodies[1].pose, bodies[2].pose, bodies[3].pose};
  SUCCEEDS(kakera_instance_place_bodies(instance, 0, poses, 4));
  SUCCEEDS(kakera_instance_shards(instance, 0, &shards));
  kakera_shards_free(shards);

  static kakera_flat_vertex vertices[1000];
  kakera_frame* frame = NULL;
  kakera_view view = {.size = sizeof view};
  kakera_material material = {.size = sizeof material};
  uint32_t actors = 0;
  SUCCEEDS(kakera_view_defaults(&view));
  SUCCEEDS(kakera_frame_create(instance, &frame));
  SUCCEEDS(kakera_frame_update(frame, &view, &count, &actors));
  SUCCEEDS(kakera_frame_material(frame, 0, 0, &material));
  EXPECT(actors == 2 && material.shading == KAKERA_SHADING_GLASS);
  FAILS(kakera_frame_flatten(frame, 0, vertices, 1, &count), KAKERA_ERROR_SHORT_BUFFER, "short");
  SUCCEEDS(kakera_frame_flatten(frame, 0, vertices, count, &count));
  SUCCEEDS(kakera_instance_skip(instance));
  kakera_instance_free(instance);
  SUCCEEDS(kakera_frame_update(frame, &view, &count, &actors));
  kakera_frame_free(frame);
}

static void quantize(void) {
  const float ahead[3] = {0, 0, -1};
  kakera_view view = {.size = sizeof view};
  kakera_quantization steps = {.size = sizeof steps};
  kakera_hysteresis hysteresis = {.margin = 3};
  kakera_pose pose = {{0, 0, -5}, {0, 0.1F, 0, 0.995F}, {1, 1, 1}};
  float matrix[12];
  SUCCEEDS(kakera_view_defaults(&view));
  SUCCEEDS(kakera_view_look_at(&view, ahead));
  SUCCEEDS(kakera_view_snap(&view, NULL));
  SUCCEEDS(kakera_quantization_defaults(&steps));
  SUCCEEDS(kakera_quantize(&pose, &steps, &view, &hysteresis, NULL, matrix));
  EXPECT(pose.rotation[1] == 0 && matrix[11] == -5 && hysteresis.has_shown);
}

int main(void) {
  play(start());
  quantize();
  return failures != 0;
}
