// The motion "host": the game's own Bullet world moves the shards, and the runtime draws them where it has them.
#include <btBulletDynamicsCommon.h>

#include <cstdio>

#include "preset_file.hpp"

namespace {

btVector3 to_bullet(kakera::Vec3 v) { return {v.x, v.y, v.z}; }

struct Piece {
  Piece(const kakera::Shard& shard, const kakera::Body& launch) : scale(launch.pose.scale) {
    for (const kakera::Vec3 point : shard.hull) {
      shape.addPoint(to_bullet(point) * to_bullet(scale));
    }
    shape.setMargin(0.001F);
    btVector3 inertia(0, 0, 0);
    shape.calculateLocalInertia(launch.mass, inertia);
    body.emplace(launch.mass, nullptr, &shape, inertia);
    const kakera::Quat turn = launch.pose.rotation;
    body->setWorldTransform(btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(launch.pose.position)));
    body->setLinearVelocity(to_bullet(launch.velocity));
    body->setAngularVelocity(to_bullet(launch.spin) * SIMD_RADS_PER_DEG);
    body->setDamping(0.05F, 0.5F);
  }

  kakera::Pose pose() const {
    const btVector3& at = body->getCenterOfMassPosition();
    const btQuaternion turn = body->getOrientation();
    return {{at.x(), at.y(), at.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}, scale};
  }

  btConvexHullShape shape;
  std::optional<btRigidBody> body;
  kakera::Vec3 scale;
};

struct Physics {
  Physics() {
    world.setGravity({0, -9.81F, 0});
    world.addRigidBody(&floor);
  }

  btStaticPlaneShape plane{{0, 1, 0}, 0};
  btRigidBody floor{0, nullptr, &plane};
  std::vector<std::unique_ptr<Piece>> pieces;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

} // namespace

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: kakera-example-bullet PRESET.kfx.json\n";
    return 2;
  }
  const auto preset = read_preset(arguments[1]);
  if (!preset) {
    return 1;
  }
  constexpr std::uint32_t actor = 0;
  kakera::Instance instance(*preset);
  kakera::Frame frame = instance.make_frame();
  kakera::Inputs inputs = preset->make_inputs();
  for (auto& point : inputs.points) {
    point = kakera::Point{};
  }

  Physics physics;
  std::vector<kakera::Pose> poses;
  for (int tick = 0; tick / 60.0 < instance.duration(); ++tick) {
    instance.advance(tick / 60.0, inputs);
    // Bodies appear at the break.
    const auto bodies = instance.bodies(actor);
    for (std::size_t shard = physics.pieces.size(); shard < bodies.size(); ++shard) {
      physics.pieces.push_back(std::make_unique<Piece>(instance.shards(actor)->shards[shard], bodies[shard]));
      physics.world.addRigidBody(&*physics.pieces.back()->body);
    }
    poses.clear();
    for (const auto& piece : physics.pieces) {
      poses.push_back(piece->pose());
    }
    if (!poses.empty() && !instance.place_bodies(actor, poses)) {
      std::cerr << arguments[1] << ": Its first actor needs a glass explode whose motion is \"host\".\n";
      return 1;
    }
    physics.world.stepSimulation(1 / 60.0F, 2, 1 / 120.0F);

    instance.draw(inputs.view, frame);
    if (tick % 30 == 0) {
      kakera::Triangles triangles;
      kakera::flatten(frame, triangles);
      double height = 0;
      for (const kakera::FlatVertex& vertex : triangles.vertices) {
        height += vertex.position.y / static_cast<double>(triangles.vertices.size());
      }
      std::printf("%.1f s: %zu bodies, drawn at a mean height of %.3f m\n", tick / 60.0, poses.size(), height);
    }
  }
}
