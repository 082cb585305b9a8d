#include "importer/rig.hpp"

#include "core/math.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace kakera::importer {
namespace {

using glm::mat4;
using glm::vec4;

template <class Mix>
vec4 sampled(const std::vector<Rig::Key>& keys, double seconds, vec4 otherwise, const Mix& mix) {
  const auto next = std::ranges::upper_bound(keys, seconds, {}, &Rig::Key::time);
  if (next == keys.begin() || next == keys.end()) {
    return keys.empty() ? otherwise : (next == keys.end() ? keys.back() : keys.front()).value;
  }
  return mix(next[-1].value, next->value, progress(seconds - next[-1].time, next->time - next[-1].time));
}

mat4 animated(const Rig::Channel& channel, const mat4& rest, double seconds) {
  const auto as_quat = [](vec4 v) { return glm::normalize(quat(v.w, v.x, v.y, v.z)); };
  const auto as_vec = [](quat q) { return vec4(q.x, q.y, q.z, q.w); };
  const auto linear = [](vec4 a, vec4 b, float t) { return glm::mix(a, b, t); };
  const auto turning = [&](vec4 a, vec4 b, float t) { return as_vec(glm::slerp(as_quat(a), as_quat(b), t)); };
  const vec3 scale(glm::length(rest[0]), glm::length(rest[1]), glm::length(rest[2]));
  const quat turn =
      glm::quat_cast(mat3(direction_or(rest[0], x_axis), direction_or(rest[1], y_axis), direction_or(rest[2], z_axis)));
  return {Transform{sampled(channel.positions, seconds, rest[3], linear),
                    as_quat(sampled(channel.rotations, seconds, as_vec(turn), turning)),
                    sampled(channel.scales, seconds, vec4(scale, 0), linear)}
              .matrix()};
}

Vertex transformed(Vertex vertex, const mat4& matrix) {
  const mat3 m(matrix);
  const mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const glm::dvec3 normal =
      glm::dvec3(cofactors * to_glm(vertex.normal)) * (glm::dot(m[0], cofactors[0]) < 0 ? -1.0 : 1.0);
  vertex.position = plain(vec3(matrix * vec4(to_glm(vertex.position), 1)));
  vertex.normal = plain(glm::length(normal) > 0 ? vec3(glm::normalize(normal)) : y_axis);
  return vertex;
}

void transform(Model& model, const mat4& matrix) {
  for (Vertex& vertex : model.mesh.vertices) {
    vertex = transformed(vertex, matrix);
  }
  measure_bounds(model);
}

} // namespace

std::vector<mat4> Rig::joint_matrices(std::span<const Channel> clip, double seconds) const {
  std::vector<mat4> world(nodes.size());
  std::ranges::transform(nodes, world.begin(), &Node::rest);
  for (const Channel& channel : clip) {
    world[channel.node] = animated(channel, nodes[channel.node].rest, seconds);
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    world[node] = (nodes[node].parent < 0 ? root : world[nodes[node].parent]) * world[node];
  }
  std::vector<mat4> matrices(joints.size());
  std::ranges::transform(joints, matrices.begin(),
                         [&](const Joint& joint) { return world[joint.node] * joint.offset; });
  return matrices;
}

std::vector<Vertex> Rig::skinned(std::span<const mat4> matrices) const {
  std::vector<Vertex> moved(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    mat4 sum(0);
    for (std::uint32_t weight = first_weights[i]; weight < first_weights[i + 1]; ++weight) {
      sum += matrices[weights[weight].joint] * weights[weight].share;
    }
    moved[i] = transformed(vertices[i], sum);
  }
  return moved;
}

std::vector<Vertex> posed(const Model& model, std::string_view clip, double seconds) {
  const auto found = std::ranges::find(model.clips, clip, &Clip::name);
  if (found == model.clips.end()) {
    return model.mesh.vertices;
  }
  return model.rig->skinned(model.rig->joint_matrices(model.rig->clips[found - model.clips.begin()], seconds));
}

void measure_bounds(Model& model) {
  vec3 low(INFINITY);
  vec3 high(-INFINITY);
  for (const Vertex& vertex : model.mesh.vertices) {
    low = glm::min(low, to_glm(vertex.position));
    high = glm::max(high, to_glm(vertex.position));
  }
  model.low = plain(low);
  model.high = plain(high);
}

Model adjusted(const Model& model, const ImportSettings& settings) {
  Model changed = model;
  const std::array turns{mat3(1), mat3(1), mat3(x_axis, -z_axis, y_axis), mat3(y_axis, -x_axis, z_axis)};
  // A chosen axis replaces the file's own, so that one is undone first.
  const mat3 undo =
      settings.up_axis == UpAxis::File ? mat3(1) : glm::transpose(turns[static_cast<std::size_t>(model.file_up)]);
  const mat4 turn(turns[static_cast<std::size_t>(settings.up_axis)] * undo * settings.import_scale);
  transform(changed, turn);
  vec3 pivot = settings.pivot == Pivot::File ? vec3(0) : (to_glm(changed.low) + to_glm(changed.high)) / 2.0F;
  pivot.y = settings.pivot == Pivot::Base ? changed.low.y : pivot.y;
  const mat4 shift = glm::translate(mat4(1), -pivot);
  transform(changed, shift);

  const mat4 whole = shift * turn;
  changed.hash = hash_of({reinterpret_cast<const char*>(&whole), sizeof whole}, model.hash);
  if (model.rig) {
    const auto rig = std::make_shared<Rig>(*model.rig);
    rig->root = whole * rig->root;
    changed.rig = rig;
  }
  return changed;
}

} // namespace kakera::importer
