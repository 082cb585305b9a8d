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

static const char text[] =
    "{\"format\": \"kakera-preset\", \"version\": 2, \"anchors\": [{\"name\": \"purse\"}], \"actors\": ["
    "{\"kind\": \"sprite\", \"name\": \"coin\", \"glow\": \"#ff0000ff\", \"effects\": ["
    "{\"kind\": \"ui_flight\", \"name\": \"flight\", \"to_anchor\": \"purse\", \"payout\": 7, \"stay\": true},"
    "{\"kind\": \"hit_stop\", \"name\": \"stop\", \"start\": 1, \"time_scale\": 0.5},"
    "{\"kind\": \"camera_shake\", \"name\": \"camera\", \"start\": 1, \"fov\": 2, \"envelope\": [[0, 1]]},"
    "{\"kind\": \"sound\", \"name\": \"chime\", \"file\": \"chime.wav\", \"event\": \"arrived\", \"volume\": 0.5,"
    " \"pitch\": [12, 12]}]}]}";

static void check_the_arrival(kakera_instance* instance) {
  kakera_event event = {.size = sizeof event};
  SUCCEEDS(kakera_instance_event(instance, 1, &event));
  EXPECT(strcmp(event.name, "arrived") == 0 && event.sound == 0 && event.volume == 0.5F && event.pitch == 2);
  kakera_feedback feedback = {.size = sizeof feedback};
  SUCCEEDS(kakera_instance_feedback(instance, &feedback));
  EXPECT(feedback.time_scale == 0.5 && feedback.fov_offset == 2 && feedback.camera_offset[0] != 0);
  EXPECT(feedback.anchor_count == 1 && feedback.anchors[0].paid == 7 && feedback.anchors[0].scale > 1);
}

static void check_the_frame(kakera_instance* instance, const kakera_view* view) {
  kakera_frame* frame = NULL;
  uint32_t draws = 0;
  uint32_t actors = 0;
  SUCCEEDS(kakera_frame_create(instance, &frame));
  SUCCEEDS(kakera_frame_update(frame, view, &draws, &actors));
  kakera_draw draw = {.size = sizeof draw};
  SUCCEEDS(kakera_frame_draw(frame, 0, &draw));
  EXPECT(draws == 1 && draw.glow[0] == 1 && draw.glow[1] == 0);
  kakera_mesh mesh = {.size = sizeof mesh};
  SUCCEEDS(kakera_instance_mesh(instance, 0, &mesh));
  EXPECT(mesh.id == draw.mesh_id);
  kakera_frame_free(frame);
}

int main(void) {
  kakera_version version = {.size = sizeof version};
  SUCCEEDS(kakera_get_version(&version));
  EXPECT(version.preset_format >= 2);

  kakera_preset* preset = NULL;
  const char* file = "";
  SUCCEEDS(kakera_preset_load(text, sizeof text - 1, &preset));
  SUCCEEDS(kakera_preset_name(preset, KAKERA_SOUND_FILES, 0, &file));
  EXPECT(strcmp(file, "chime.wav") == 0);

  kakera_instance* instance = NULL;
  kakera_view view = {.size = sizeof view};
  SUCCEEDS(kakera_instance_create(preset, NULL, &instance));
  SUCCEEDS(kakera_view_defaults(&view));
  view.position[2] = 6;
  SUCCEEDS(kakera_instance_set_view(instance, &view));
  for (int play = 0; play < 2; ++play) {
    SUCCEEDS(kakera_instance_advance(instance, 1.04, 1.04));
    check_the_arrival(instance);
    check_the_frame(instance, &view);
    SUCCEEDS(kakera_instance_reset(instance, NULL));
  }
  kakera_instance_free(instance);
  kakera_preset_free(preset);
  return failures;
}
