#include "simulate/simulate.hpp"

#include "simulate/collisions.hpp"
#include "simulate/mover.hpp"
#include "simulate/scales.hpp"

#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <algorithm>
#include <list>

namespace kakera::simulate {
namespace {

constexpr float max_seconds = 60;
constexpr float rest_seconds = 0.12F;
/// A cluster must have come this far to land, so that the shards beside it do not break it as it sets off.
constexpr float shortest_fall = 0.25F;
constexpr float longest_unchecked_move = 0.2F;
/// Shards that are farther apart than this at the end of a tick did not need the solver in it.
constexpr float idle_gap = 0.002F;
constexpr std::uint32_t ticks_between_reports = 8;
/// A shard takes about this long to come to rest, once it is down.
constexpr float settling_seconds = 0.6F;

/// Tells whether the bodies did not press on each other in the last tick, and are not about to meet in the next.
bool is_idle(const btPersistentManifold& manifold, float tick_seconds) {
  const auto velocity_of = [](const btCollisionObject* object, const btVector3& point) {
    const btRigidBody& body = *btRigidBody::upcast(object);
    return body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
  };
  for (int i = 0; i < manifold.getNumContacts(); ++i) {
    const btManifoldPoint& point = manifold.getContactPoint(i);
    const btVector3 velocity = velocity_of(manifold.getBody0(), point.getPositionWorldOnA()) -
                               velocity_of(manifold.getBody1(), point.getPositionWorldOnB());
    if (point.getAppliedImpulse() > 0 ||
        point.getDistance() + std::min(velocity.dot(point.m_normalWorldOnB), 0.0F) * tick_seconds < idle_gap) {
      return false;
    }
  }
  return true;
}

class Simulation {
public:
  Simulation(const Shards& shards, std::span<const Body> bodies, const World& world)
      : bodies_(bodies), settings_(world), scales_(measure(shards, bodies, world, recording_)),
        hulls_(hulls_of(shards, bodies, recording_.radii, scales_.space)), obstacles_(world, scales_.space),
        standing_(bodies.size()), collisions_(hulls_, world.stages.struck) {
    std::vector<bool> moves;
    std::ranges::transform(hulls_, std::back_inserter(moves), [](const Hull& hull) { return hull.shape != nullptr; });
    groups_ = groups_of(world.stages, moves);
    std::erase_if(groups_, [&](const Group& group) { return !(delay_of(group) < seconds()); });
    std::ranges::stable_sort(groups_, {}, [&](const Group& group) { return delay_of(group); });

    solving_.m_timeStep = 1 / scales_.tick_rate;
    solving_.m_splitImpulsePenetrationThreshold = 0;
    solving_.m_numIterations = 8;
    solving_.m_restitutionVelocityThreshold = bounce_speed();
    set_surface(ground_, Role::Obstacle);
    for (std::uint32_t shard = 0; shard < bodies.size(); ++shard) {
      if (!moves[shard]) {
        add_fixed(shards, shard);
      } else if (world.stages.standing_collides) {
        add_standing(shard, *hulls_[shard].shape, Role::Firm);
      }
    }
  }

  Recording run(const Task& task) {
    const auto ticks = static_cast<std::uint32_t>(std::ceil(seconds() * recording_.step_rate)) * scales_.substeps;
    double done = 0;
    for (tick_ = 1; tick_ <= ticks; ++tick_) {
      release_due();
      split_due();
      if (moving_.empty()) {
        const auto will_split = [&](const Mover& mover) { return mover.split_tick <= ticks; };
        if (released_ == groups_.size() && std::ranges::none_of(movers_, will_split)) {
          break;
        }
        continue;
      }
      task.check();
      if (tick_ % ticks_between_reports == 1) {
        done = std::max(done, fraction_done(ticks));
        task.report("Simulating", done);
      }
      find_contacts();
      solve();
      record_contacts();
      for (Mover* mover : moving_) {
        finish_move(*mover);
      }
      std::erase_if(moving_, std::mem_fn(&Mover::rests));
    }
    return std::move(recording_);
  }

private:
  float seconds() const { return std::min(settings_.duration, max_seconds); }
  float bounce_speed() const { return 4 * scales_.rest_speed; }
  float delay_of(const Group& group) const { return bodies_[group.shards[0]].delay; }
  /// Returns the step of the recording that this tick belongs to.
  std::uint32_t step() const { return (tick_ + scales_.substeps - 1) / scales_.substeps; }

  /// Estimates the share of the work that is behind. Most shards rest long before the last tick, so the clock says
  /// little.
  double fraction_done(std::uint32_t last_tick) const {
    double total = 0;
    double left = 0;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const auto shards = static_cast<double>(groups_[index].shards.size());
      total += shards;
      left += index < released_ ? 0 : shards;
    }
    for (const Mover* mover : moving_) {
      const btRigidBody& body = mover->body();
      const float seconds =
          obstacles_.seconds_to_floor(body.getCenterOfMassPosition(), body.getLinearVelocity(), body.getGravity()) +
          settling_seconds / scales_.pace;
      const double ahead = std::min<double>(seconds * scales_.tick_rate, last_tick - tick_ + 1);
      left += static_cast<double>(mover->group().shards.size()) * ahead / (ahead + (tick_ - mover->start_tick));
    }
    return 1 - left / total;
  }

  void set_surface(btRigidBody& body, Role role) const {
    // Bullet multiplies both bodies' values.
    body.setFriction(std::sqrt(settings_.friction) * (body.isStaticObject() ? 1.2F : 1));
    body.setRestitution(body.isStaticObject() ? 1 : settings_.bounce);
    body.setUserIndex(static_cast<int>(role));
  }

  void add_standing(std::uint32_t shard, btCollisionShape& shape, Role role) {
    standing_[shard] = std::make_unique<btRigidBody>(0, nullptr, &shape);
    standing_[shard]->setCenterOfMassTransform(hulls_[shard].first_place);
    set_surface(*standing_[shard], role);
    collisions_.add(shard, *standing_[shard], hulls_[shard].first_place, true);
  }

  void add_fixed(const Shards& shards, std::uint32_t shard) {
    const vec3 scale = to_glm(bodies_[shard].pose.scale) * scales_.space.scale;
    auto triangles = triangles_of(
        shards.mesh, [&](const Vertex& vertex) { return vertex.piece == shard; },
        [&](vec3 point) { return (point - to_glm(shards.shards[shard].center)) * scale; });
    if (triangles->getNumTriangles() > 0) {
      auto& shape = *fixed_shapes_.emplace_back(std::make_unique<btBvhTriangleMeshShape>(triangles.get(), false));
      shape.setMargin(margin);
      fixed_triangles_.push_back(std::move(triangles));
      add_standing(shard, shape, Role::Fixed);
    }
  }

  void set_moving(Mover& mover) {
    btRigidBody& body = mover.body();
    body.setGravity({0, -settings_.gravity * scales_.space.scale, 0});
    for (std::size_t i = 0; i < mover.group().shards.size(); ++i) {
      collisions_.add(mover.group().shards[i], body, mover.place_of(i), settings_.physics.collide);
    }
    moving_.push_back(&mover);
    mover.footing.emplace(body, ground_);
    mover.footing->set(mover.keep_out_of(obstacles_, body.getWorldTransform(), bounce_speed()));
    mover.still_place = body.getWorldTransform();
    mover.still_since = tick_;
  }

  btRigidBody& add_mover(const Group& group, const btTransform& moved) {
    Mover& mover = movers_.emplace_back(group, hulls_, moved);
    const bool splits = !group.children.empty();
    set_surface(mover.body(), splits ? Role::Firm : Role::Loose);
    mover.body().setUserPointer(&mover);
    set_moving(mover);
    mover.start = mover.body().getWorldTransform();
    mover.start_tick = tick_;
    mover.split_tick = tick_ + static_cast<double>(group.lifetime) * scales_.tick_rate;
    return mover.body();
  }

  void release_due() {
    for (; released_ < groups_.size() && tick_ - 1 >= delay_of(groups_[released_]) * scales_.tick_rate; ++released_) {
      vec3 velocity(0);
      vec3 spin(0);
      float mass = 0;
      for (const std::uint32_t shard : groups_[released_].shards) {
        velocity += to_glm(bodies_[shard].velocity) * bodies_[shard].mass;
        spin += to_glm(bodies_[shard].spin) * bodies_[shard].mass;
        mass += bodies_[shard].mass;
        if (const auto standing = std::move(standing_[shard])) {
          wake_those_on(*standing);
        }
      }
      btRigidBody& body = add_mover(groups_[released_], btTransform::getIdentity());
      body.setLinearVelocity(to_bullet(velocity / mass * scales_.space.scale));
      body.setAngularVelocity(to_bullet(glm::radians(spin / mass)));
    }
  }

  /// Children join the end of the list, so one whose lifetime is 0 splits in the same pass.
  void split_due() {
    for (auto mover = movers_.begin(); mover != movers_.end() && !settings_.stages.clusters.empty();) {
      if (!mover->has_landed && tick_ < mover->split_tick) {
        ++mover;
        continue;
      }
      // One that has landed hands on the speed that it came with, so that each child has a crash of its own.
      if (!mover->has_landed) {
        mover->velocity = mover->body().getLinearVelocity();
        mover->spin = mover->body().getAngularVelocity();
      }
      mover->place = mover->body().getWorldTransform();
      if (mover->rests()) {
        wake_those_on(mover->body());
      }
      std::erase(moving_, &*mover);
      for (const Group& child : mover->group().children) {
        btRigidBody& body = add_mover(child, mover->moved());
        body.setLinearVelocity(mover->velocity_at(body.getCenterOfMassPosition()));
        body.setAngularVelocity(mover->spin);
      }
      mover = movers_.erase(mover);
    }
  }

  /// Wakes what may rest on a body that is about to move, and what rests on that, or they would hang in the air.
  void wake_those_on(const btRigidBody& support) {
    const auto bounds_of = [](const btRigidBody& body) {
      std::pair<btVector3, btVector3> bounds;
      body.getAabb(bounds.first, bounds.second);
      return bounds;
    };
    for (std::vector supports{&support}; !supports.empty();) {
      const btRigidBody* below = supports.back();
      supports.pop_back();
      const auto [low, high] = bounds_of(*below);
      const float level = below == &support ? low.y() : below->getCenterOfMassPosition().y();
      for (Mover& mover : movers_) {
        if (!mover.rests() || &mover.body() == &support || mover.body().getCenterOfMassPosition().y() < level) {
          continue;
        }
        if (const auto [own_low, own_high] = bounds_of(mover.body());
            TestAabbAgainstAabb2(low, high, own_low, own_high)) {
          mover.set_static(false);
          set_moving(mover);
          supports.push_back(&mover.body());
        }
      }
    }
  }

  void find_contacts() {
    for (Mover* mover : moving_) {
      mover->place = mover->body().getWorldTransform();
      mover->velocity = mover->body().getLinearVelocity();
      mover->spin = mover->body().getAngularVelocity();
      for (std::size_t i = 0; i < mover->group().shards.size(); ++i) {
        const btTransform place = mover->place_of(i);
        collisions_.move(mover->group().shards[i], place, mover->velocity_at(place.getOrigin()) / scales_.tick_rate);
      }
    }
    manifolds_.clear();
    collisions_.find(manifolds_);
    std::erase_if(manifolds_, [&](const btPersistentManifold* each) { return is_idle(*each, solving_.m_timeStep); });
    for (const btPersistentManifold* manifold : manifolds_) {
      for (const btCollisionObject* body : {manifold->getBody0(), manifold->getBody1()}) {
        if (!body->isStaticObject()) {
          mover_of(*body).last_near = tick_;
        }
      }
    }
  }

  /// Looks as far ahead as it can, so that a long flight takes few searches.
  bool stays_clear_of_obstacles(Mover& mover) const {
    if (mover.flight && tick_ <= mover.clear_until) {
      return true;
    }
    const float speed = mover.velocity.length();
    const float gravity = mover.body().getGravity().length();
    bool is_clear = false;
    for (const std::uint32_t ticks : {1, 4, 16, 64}) {
      const float time = static_cast<float>(ticks) / scales_.tick_rate;
      if (!obstacles_.is_clear(mover.place.getOrigin(), mover.radius() + (speed + gravity * time / 2) * time)) {
        break;
      }
      mover.clear_until = tick_ - 1 + ticks;
      is_clear = true;
    }
    return is_clear;
  }

  /// Gives new velocities to the movers that touch something or soon may. The others fly.
  void solve() {
    std::vector<btCollisionObject*> stepped;
    for (Mover* mover : moving_) {
      if (mover->last_near == tick_ || !mover->footing->empty() || !stays_clear_of_obstacles(*mover)) {
        mover->flight.reset();
        mover->footing->add_to(manifolds_);
        mover->body().clearForces();
        mover->body().applyGravity();
        stepped.push_back(&mover->body());
      } else if (!mover->flight) {
        mover->flight.emplace(mover->body(), settings_.physics.drag);
        mover->flight_start = tick_ - 1;
      }
    }
    if (!stepped.empty()) {
      solver_.solveGroup(stepped.data(), static_cast<int>(stepped.size()), manifolds_.data(),
                         static_cast<int>(manifolds_.size()), nullptr, 0, solving_, nullptr, nullptr);
    }
  }

  void finish_move(Mover& mover) {
    btRigidBody& body = mover.body();
    if (mover.flight) {
      mover.flight->apply(body, static_cast<double>(tick_ - mover.flight_start) / scales_.tick_rate);
      stop_at_standing(mover);
      record(mover);
      mover.still_place = body.getWorldTransform();
      mover.still_since = tick_;
      return;
    }
    btTransform next;
    body.predictIntegratedTransform(solving_.m_timeStep, next);
    body.setWorldTransform(next);
    stop_at_standing(mover);
    mover.footing->set(mover.keep_out_of(obstacles_, mover.place, bounce_speed()));
    record(mover);
    slow_down(mover);
  }

  bool is_in_its_hole(const Mover& mover) const {
    const auto& struck = settings_.stages.struck;
    return !struck.empty() && struck[mover.group().shards[0]] != 0 &&
           mover.place.getOrigin().distance(mover.start.getOrigin()) < 2 * mover.radius();
  }

  /// Ends a long move where the centre enters a standing shard, so that the next tick finds the contact.
  void stop_at_standing(Mover& mover) {
    btTransform place = mover.body().getWorldTransform();
    const btVector3& from = mover.place.getOrigin();
    if (!settings_.stages.standing_collides || mover.group().shards.size() > 1 ||
        from.distance(place.getOrigin()) < longest_unchecked_move || is_in_its_hole(mover)) {
      return;
    }
    if (const auto hit = collisions_.first_standing(from, place.getOrigin())) {
      mover.flight.reset();
      place.setOrigin(*hit + (place.getOrigin() - from).normalized() * margin);
      mover.body().setCenterOfMassTransform(place);
    }
  }

  void record_contacts() {
    for (const btPersistentManifold* manifold : manifolds_) {
      for (int k = 0; k < manifold->getNumContacts(); ++k) {
        if (const btManifoldPoint& point = manifold->getContactPoint(k); point.getAppliedImpulse() > 0) {
          touch(*manifold->getBody0(), *manifold->getBody1(), point.getPositionWorldOnA(), point.m_normalWorldOnB);
          touch(*manifold->getBody1(), *manifold->getBody0(), point.getPositionWorldOnB(), -point.m_normalWorldOnB);
        }
      }
    }
  }

  void touch(const btCollisionObject& object, const btCollisionObject& other, const btVector3& point,
             const btVector3& normal) {
    if (object.isStaticObject()) {
      return;
    }
    Mover& mover = mover_of(object);
    mover.last_contact = tick_;
    if (!other.isStaticObject()) {
      return;
    }
    if (!mover.group().children.empty()) {
      mover.has_landed = mover.has_landed || (-mover.velocity_at(point).dot(normal) > 3 * scales_.rest_speed &&
                                              mover.distance_from(mover.start) > shortest_fall);
      return;
    }
    auto& landings = recording_.landings[mover.group().shards[0]];
    const float speed = -mover.velocity.dot(normal) / scales_.space.scale;
    if (landings.empty()
            ? speed * scales_.space.scale > scales_.rest_speed
            : speed > 0.45F * landings[0].second && step() > landings.back().first + recording_.step_rate / 10) {
      landings.emplace_back(step(), speed);
    }
  }

  void record(const Mover& mover) {
    const btQuaternion turn = mover.turn();
    for (std::size_t i = 0; i < mover.group().shards.size(); ++i) {
      auto& path = recording_.paths[mover.group().shards[i]];
      while (path.size() <= step()) {
        path.push_back(path.back());
      }
      const vec3 position = from_bullet(mover.place_of(i).getOrigin()) / scales_.space.scale + scales_.space.origin;
      if (is_place(position)) {
        path.back() = {position, glm::normalize(quat(turn.w(), turn.x(), turn.y(), turn.z()))};
      }
    }
  }

  void slow_down(Mover& mover) {
    // Real shards are rough, and lose their roll on the ground far sooner than smooth hulls do. A cluster is too
    // large for that, and must be free to topple.
    btRigidBody& body = mover.body();
    const float size = mover.group().shards.size() > 1 ? std::max(mover.radius(), 1.0F) : 1;
    const float rolling = mover.last_contact == tick_ ? 12 * settings_.friction * scales_.pace / (size * size) : 0;
    body.setLinearVelocity(body.getLinearVelocity() * std::exp(-settings_.physics.drag / scales_.tick_rate));
    body.setAngularVelocity(body.getAngularVelocity() *
                            std::exp(-(settings_.physics.drag + rolling) / scales_.tick_rate));

    // It rests once it has gone nowhere for a while, however it trembles meanwhile.
    if (mover.distance_from(mover.still_place) > 0.03F || mover.last_contact + 8 < tick_ || mover.last_contact == 0) {
      mover.still_place = body.getWorldTransform();
      mover.still_since = tick_;
    } else if ((tick_ - mover.still_since) * scales_.pace > rest_seconds * scales_.tick_rate) {
      lay_to_rest(mover);
    }
  }

  void lay_to_rest(Mover& mover) {
    mover.footing.reset();
    mover.set_static(true);
    for (std::size_t i = 0; i < mover.group().shards.size(); ++i) {
      if (settings_.physics.collide) {
        collisions_.rest(mover.group().shards[i], mover.place_of(i));
      } else {
        collisions_.remove(mover.group().shards[i]);
      }
    }
  }

  std::span<const Body> bodies_;
  const World& settings_;
  Recording recording_;
  Scales scales_;
  std::vector<Hull> hulls_;
  Obstacles obstacles_;
  std::vector<Group> groups_; ///< These are in order of release.
  std::size_t released_ = 0;
  std::uint32_t tick_ = 0;

  btSphereShape ground_shape_{1};
  btRigidBody ground_{0, nullptr, &ground_shape_}; ///< It stands for all obstacles in the solver.
  std::vector<std::unique_ptr<btTriangleMesh>> fixed_triangles_;
  std::vector<std::unique_ptr<btBvhTriangleMeshShape>> fixed_shapes_;
  std::vector<std::unique_ptr<btRigidBody>> standing_; ///< A shard has one for as long as it is a static obstacle.
  std::list<Mover> movers_;
  std::vector<Mover*> moving_; ///< These are the movers that do not rest.

  Collisions collisions_;
  std::vector<btPersistentManifold*> manifolds_; ///< These hold the contacts of this tick.
  btContactSolverInfo solving_;
  btSequentialImpulseConstraintSolver solver_;
};

} // namespace

Recording simulate(const Shards& shards, std::span<const Body> bodies, const World& world, const Task& task) {
  return std::make_unique<Simulation>(shards, bodies, world)->run(task);
}

} // namespace kakera::simulate
