#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kakera::bench {

using Work = std::function<void()>;

/// The seconds that each piece of work takes at best. They take turns, so that a busy spell slows them alike.
std::vector<double> seconds(const std::vector<Work>& works);
/// The first one's time over the second one's.
double time_ratio(const Work& over, const Work& under);
/// The most heap that the work holds at once, in bytes.
double peak_bytes(const Work& work);
/// The heap in use now, in bytes.
double heap_bytes();

/// Each prints a row of the table.
void at_most(const std::string& what, double measured, double target);
void at_least(const std::string& what, double measured, double target);
void note(const std::string& what, double measured);
void left_out(const std::string& what, const std::string& why);

void playback();
void heavy_presets();
void importing();
void fracturing();
void cutting_peers();
void cores();
void tracks();
void baking();
void colliding();
void window();

} // namespace kakera::bench
