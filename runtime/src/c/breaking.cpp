#include "c/calls.hpp"

#include <algorithm>

using namespace kakera;
using namespace kakera::c;

namespace {

kakera_result hand_out(std::shared_ptr<const Shards> own, kakera_shards** shards) {
  std::vector<kakera_section> sections;
  for (const Section& section : own->mesh.sections) {
    sections.push_back({section.indices.first, section.indices.count, section.material, section.inner});
  }
  *shards = new kakera_shards{std::move(own), std::move(sections)};
  return KAKERA_OK;
}

kakera_result break_into(const Mesh& mesh, const kakera_pyramid_options* options, kakera_shards** shards) {
  Faults faults;
  if (faults.sized(options, "options").given(shards, "place for the shards") != KAKERA_OK ||
      faults.sized_or_null(options->conventions, "conventions") != KAKERA_OK) {
    return faults;
  }
  const PyramidOptions own{options->shards,    options->depth, options->stay_inside != 0,
                           options->thickness, options->seed,  conventions_of(options->conventions)};
  return hand_out(std::make_shared<Shards>(break_into_pyramids(mesh, own)), shards);
}

} // namespace

kakera_result kakera_pyramid_defaults(kakera_pyramid_options* options) {
  if (const kakera_result fault = Faults().sized(options, "options")) {
    return fault;
  }
  const PyramidOptions own;
  *options = {sizeof *options, own.shards, own.depth, own.stay_inside, own.thickness, own.seed};
  return KAKERA_OK;
}

kakera_result kakera_break_mesh(const kakera_mesh* mesh, const kakera_pyramid_options* options,
                                kakera_shards** shards) {
  Faults faults;
  if (faults.sized(mesh, "mesh") != KAKERA_OK ||
      faults.given(mesh->vertices, "list of vertices").given(mesh->indices, "list of indices") != KAKERA_OK ||
      (mesh->section_count > 0 && faults.given(mesh->sections, "list of sections") != KAKERA_OK)) {
    return faults;
  }
  for (const std::uint32_t index : std::span(mesh->indices, mesh->index_count)) {
    if (faults.below(index, mesh->vertex_count, "vertex") != KAKERA_OK) {
      return faults;
    }
  }
  return guarded([&] {
    Mesh own{std::vector<Vertex>(mesh->vertex_count), {mesh->indices, mesh->indices + mesh->index_count}};
    std::transform(mesh->vertices, mesh->vertices + mesh->vertex_count, own.vertices.begin(),
                   as<Vertex, kakera_vertex>);
    for (const kakera_section& section : std::span(mesh->sections, mesh->section_count)) {
      own.sections.push_back({{section.first, section.count}, section.material, section.inner != 0});
    }
    return break_into(own, options, shards);
  });
}

kakera_result kakera_break_shard(const kakera_shards* whole, uint32_t index, const kakera_pyramid_options* options,
                                 kakera_shards** shards) {
  Faults faults;
  if (faults.given(whole, "handle of the shards") != KAKERA_OK ||
      faults.below(index, whole->shards->shards.size(), "shard") != KAKERA_OK) {
    return faults;
  }
  return guarded([&] { return break_into(shard_mesh(*whole->shards, index), options, shards); });
}

kakera_result kakera_instance_shards(const kakera_instance* instance, uint32_t actor, kakera_shards** shards) {
  if (const kakera_result fault = Faults().given(instance, "instance").given(shards, "place for the shards")) {
    return fault;
  }
  const Shards* own = instance->instance->shards(actor);
  if (own == nullptr) {
    return fail(KAKERA_ERROR_ARGUMENT, "That is not an actor that breaks into shards.");
  }
  return guarded([&] { return hand_out({instance->instance, own}, shards); });
}

void kakera_shards_free(kakera_shards* shards) { delete shards; }

kakera_result kakera_shards_mesh(const kakera_shards* shards, kakera_mesh* mesh, uint32_t* shard_count) {
  if (const kakera_result fault = Faults()
                                      .given(shards, "handle of the shards")
                                      .sized(mesh, "mesh")
                                      .given(shard_count, "place for the count")) {
    return fault;
  }
  const Mesh& own = shards->shards->mesh;
  *mesh = {sizeof *mesh,
           static_cast<std::uint32_t>(own.vertices.size()),
           static_cast<std::uint32_t>(own.indices.size()),
           static_cast<std::uint32_t>(own.sections.size()),
           reinterpret_cast<const kakera_vertex*>(own.vertices.data()),
           own.indices.data(),
           shards->sections.data()};
  *shard_count = shards->shards->shards.size();
  return KAKERA_OK;
}

kakera_result kakera_shards_shard(const kakera_shards* shards, uint32_t index, kakera_shard* shard) {
  Faults faults;
  if (faults.given(shards, "handle of the shards").sized(shard, "shard") == KAKERA_OK &&
      faults.below(index, shards->shards->shards.size(), "shard") == KAKERA_OK) {
    const Shard& own = shards->shards->shards[index];
    *shard = {.size = sizeof *shard,
              .volume = own.volume,
              .fixed = own.fixed,
              .hull_count = static_cast<std::uint32_t>(own.hull.size()),
              .hull = reinterpret_cast<const float*>(own.hull.data())};
    put(own.center, shard->center);
  }
  return faults;
}

kakera_result kakera_instance_bodies(const kakera_instance* instance, uint32_t actor, kakera_body* bodies,
                                     uint32_t capacity, uint32_t* count) {
  Faults faults;
  if (faults.given(instance, "instance").given(count, "place for the count") != KAKERA_OK) {
    return faults;
  }
  const auto own = instance->instance->bodies(actor);
  if (faults.fits(own.size(), bodies, capacity, *count) == KAKERA_OK && !own.empty() &&
      faults.sized(bodies, "body") == KAKERA_OK) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      bodies[i] = {sizeof *bodies, as<kakera_pose>(own[i].pose), own[i].mass, own[i].delay};
      put(own[i].velocity, bodies[i].velocity);
      put(own[i].spin, bodies[i].spin);
    }
  }
  return faults;
}

kakera_result kakera_instance_place_bodies(kakera_instance* instance, uint32_t actor, const kakera_pose* poses,
                                           uint32_t count) {
  if (const kakera_result fault = Faults().given(instance, "instance").given(poses, "list of poses")) {
    return fault;
  }
  static_assert(sizeof(Pose) == sizeof(kakera_pose));
  if (!instance->instance->place_bodies(actor, {reinterpret_cast<const Pose*>(poses), count})) {
    return fail(KAKERA_ERROR_ARGUMENT,
                "It needs one pose for each body of an actor that has broken with the motion \"host\".");
  }
  return KAKERA_OK;
}
