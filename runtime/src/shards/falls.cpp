#include "shards/falls.hpp"

namespace kakera {

void Falls::set(std::size_t shard, const Ballistic& fall) {
  Block& block = blocks_[shard / lanes::block];
  const std::size_t lane = shard % lanes::block;
  const auto put = [lane](Triples& triples, vec3 v) {
    std::tie(triples[0][lane], triples[1][lane], triples[2][lane]) = std::tie(v.x, v.y, v.z);
  };
  for (std::size_t i = 0; i < block.hops.size(); ++i) {
    block.hops[i].time[lane] = fall.hops_[i].time;
    put(block.hops[i].position, fall.hops_[i].position);
    put(block.hops[i].velocity, fall.hops_[i].velocity);
    put(block.hops[i].half_acceleration, fall.hops_[i].half_acceleration);
  }
  put(block.axis, fall.axis_);
  put(block.settle_axis, fall.settle_axis_);
  put(block.down, fall.lie_.down);
  put(block.up, fall.up_);
  block.rest_time[lane] = fall.rest_time_;
  block.spin[lane] = fall.spin_;
  block.settle_angle[lane] = fall.settle_angle_;
  block.coast[lane] = fall.coast_;
  block.height[lane] = fall.lie_.height;
  block.radius[lane] = fall.lie_.radius;
  block.floor_level[lane] = fall.floor_level_;
}

template <class F>
void Falls::sample_all(float seconds, std::span<Placing> out) const {
  using namespace lanes;
  for (std::size_t first = 0; first < out.size(); first += width<F>) {
    const Block& own = blocks_[first / block];
    const auto number = [first](const Numbers& numbers) { return load<F>(&numbers[first % block]); };
    const auto triple = [&](const Triples& each) {
      return Triple<F>{number(each[0]), number(each[1]), number(each[2])};
    };

    const F start = number(own.hops[0].time);
    const F landed = number(own.hops[1].time);
    const F now = least(most(all<F>(seconds), start), number(own.rest_time));
    Triple<F> position{};
    for (const Hop& hop : own.hops) {
      const F t = now - number(hop.time);
      const Triple<F> at = triple(hop.position) + (triple(hop.velocity) + triple(hop.half_acceleration) * t) * t;
      position = {t >= 0 ? at.x : position.x, t >= 0 ? at.y : position.y, t >= 0 ? at.z : position.z};
    }

    const F settled = share((now - landed) / (number(own.rest_time) - landed));
    const F spun = least(now, landed) - start + number(own.coast) * settled * (2 - settled);
    const Turn<F> turn = turn_about(triple(own.settle_axis), number(own.settle_angle) * smoothed(settled)) *
                         turn_about(triple(own.axis), number(own.spin) * spun);

    const Triple<F> up = triple(own.up);
    const Triple<F> down = turn(triple(own.down));
    const F facing = down.dot(up);
    const Triple<F> tilt = down.cross(up);
    const F reach = number(own.height) * most(facing, -facing) + number(own.radius) * root(tilt.dot(tilt));
    const F lift = most(reach - position.dot(up) + number(own.floor_level), F{});
    store(position + up * (lift * smoothed((now - start) * (1 / Ballistic::lift_seconds))), turn, out.subspan(first));
  }
}

template void Falls::sample_all<float>(float, std::span<Placing>) const;
#if defined(__GNUC__)
template void Falls::sample_all<lanes::Lanes>(float, std::span<Placing>) const;
#endif

} // namespace kakera
