#include <kakera/kakera.h>

#include <stdio.h>
#include <stdlib.h>

static void must(kakera_result result) {
  if (result != KAKERA_OK) {
    fprintf(stderr, "%s\n", kakera_last_error());
    exit(1);
  }
}

static void print_floats(const float* numbers, uint32_t count, float unit) {
  for (uint32_t i = 0; i < count; ++i) {
    printf(" %.7g", numbers[i] / unit);
  }
}

static void print_frame(kakera_frame* frame, const kakera_view* view) {
  uint32_t draws = 0;
  uint32_t actors = 0;
  must(kakera_frame_update(frame, view, &draws, &actors));
  for (uint32_t i = 0; i < draws; ++i) {
    kakera_draw draw = {.size = sizeof draw};
    must(kakera_frame_draw(frame, i, &draw));
    printf("draw %u %d", draw.actor, draw.layer);
    print_floats(draw.poses, 12 * draw.pose_count, draw.layer == KAKERA_LAYER_WORLD ? 1 : 720);
    puts("");
  }
  for (uint32_t i = 0; i < actors; ++i) {
    kakera_actor actor = {.size = sizeof actor};
    must(kakera_frame_actor(frame, i, &actor));
    printf("actor %u %u %d", actor.actor, actor.copy, actor.visible);
    print_floats(actor.pose.position, 3, 1);
    print_floats(actor.pose.rotation, 4, 1);
    puts("");
  }
}

int main(int count, char** arguments) {
  static char bytes[1 << 24];
  FILE* file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (file == NULL) {
    return 2;
  }
  kakera_preset* preset = NULL;
  must(kakera_preset_load(bytes, fread(bytes, 1, sizeof bytes, file), &preset));
  fclose(file);

  kakera_instance* instance = NULL;
  kakera_frame* frame = NULL;
  must(kakera_instance_create(preset, NULL, &instance));
  must(kakera_frame_create(instance, &frame));
  kakera_view view = {.size = sizeof view};
  must(kakera_view_defaults(&view));
  view.position[0] = 0.3F;
  view.position[1] = 1.1F;
  view.position[2] = 6;
  view.viewport[0] = 1280;
  view.viewport[1] = 720;
  must(kakera_instance_set_view(instance, &view));
  uint32_t points = 0;
  must(kakera_preset_count(preset, KAKERA_POINTS, &points));
  for (uint32_t i = 0; i < points; ++i) {
    const kakera_point point = {.position = {0.25F * i, 0, 0}, .rotation = {0, 0, 0, 1}};
    must(kakera_instance_set_point(instance, i, &point));
  }

  for (int tick = 0; tick <= 40; ++tick) {
    kakera_status status = {.size = sizeof status};
    must(kakera_instance_advance(instance, tick / 10.0, tick / 10.0));
    must(kakera_instance_status(instance, &status));
    for (uint32_t i = 0; i < status.event_count; ++i) {
      kakera_event event = {.size = sizeof event};
      must(kakera_instance_event(instance, i, &event));
      printf("event %s %s %u %.7g %.7g\n", event.name, event.actor, event.copy, event.time, event.value);
    }
    if (tick % 5 == 0) {
      print_frame(frame, &view);
    }
  }
  kakera_frame_free(frame);
  kakera_instance_free(instance);
  kakera_preset_free(preset);
  return 0;
}
