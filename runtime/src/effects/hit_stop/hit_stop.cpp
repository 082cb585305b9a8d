#include "effects/hit_stop/hit_stop.hpp"

namespace kakera {

void HitStop::add_feedback(FeedbackSum& sum, Time now) const {
  if (const double elapsed = real_time(now); elapsed >= 0) {
    const float recovered = smooth(progress(round_time(elapsed - settings_.duration), settings_.recovery));
    sum.time_scale = glm::min<double>(sum.time_scale, glm::mix(settings_.time_scale, 1.0F, recovered));
  }
}

} // namespace kakera
