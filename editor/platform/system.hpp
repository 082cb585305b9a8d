#pragma once

#include <cstdint>
#include <utility>
#include <vector>

// No library offers these, so system.cpp is the one file that calls POSIX and Windows directly.
namespace kakera {

/// Makes the standard streams safe to use, and makes a write past a size limit an error that can be reported.
void prepare_streams();

/// Programs that are started by nohup, or in the background of a script, are meant to ignore some signals.
bool ignores_signal(int number);

/// Has the system end this process, with no crash dump, once it uses more processor time or memory than this.
void limit_process(int seconds, std::uint64_t bytes);

/// Returns the environment variables with which Qt has OpenGL without a display. Only Linux needs any.
std::vector<std::pair<const char*, const char*>> headless_graphics_environment();

} // namespace kakera
