#include <gmock/gmock.h>

#include "bake/time_left.hpp"
#include "support/many_models.hpp"

namespace kakera::bake {
namespace {

using namespace std::chrono_literals;

TEST(TimeLeft, FollowsThePaceSoFarAndIsLeftOutWhileItIsTooEarly) {
  EXPECT_EQ(with_time_left("Simulating", 0.25, 4s), "Simulating (about 12 s left)");
  EXPECT_EQ(with_time_left("Simulating", 0.5, 41s), "Simulating (about 45 s left)");
  EXPECT_EQ(with_time_left("Simulating", 0.5, 170s), "Simulating (about 3 min left)");
  EXPECT_EQ(with_time_left("Simulating", 0.5, 100ms), "Simulating");
  EXPECT_EQ(with_time_left("Simulating", 0, 9s), "Simulating");
  EXPECT_EQ(with_time_left("Simulating", -1, 9s), "Simulating");
}

TEST(Progress, RisesOnceThroughTheSimulationsOfAllModels) {
  std::vector<double> fractions;
  importer::Library library;
  Baker(library).bake(row_of_bottles(3, 12), {}, {.progress = [&](std::string_view step, double fraction) {
                        if (step.starts_with("Simulating")) {
                          fractions.push_back(fraction);
                        }
                      }});
  ASSERT_GT(fractions.size(), 10);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_THAT(fractions.front(), testing::AllOf(testing::Ge(0), testing::Lt(0.05)));
  EXPECT_THAT(fractions.back(), testing::AllOf(testing::Gt(0.9), testing::Le(1)));
}

} // namespace
} // namespace kakera::bake
