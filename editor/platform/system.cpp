#include "platform/system.hpp"

#include "platform/libuv.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace kakera {

#ifdef _WIN32

void prepare_streams() { SetConsoleOutputCP(CP_UTF8); }

bool ignores_signal(int /*number*/) { return false; }

void limit_process(int seconds, std::uint64_t bytes) {
  constexpr long long ticks_a_second = 10'000'000;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = seconds * ticks_a_second;
  limits.ProcessMemoryLimit = bytes;
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
}

#else

void prepare_streams() {
  std::signal(SIGXFSZ, SIG_IGN);
  // A standard stream that was closed would give its number to the next file opened, and our messages would go there.
  for (uv_file stream = 0; stream <= 2; ++stream) {
    if (libuv::call(uv_fs_fstat, stream) == UV_EBADF) {
      libuv::call(uv_fs_open, "/dev/null", UV_FS_O_RDONLY, 0);
    }
  }
}

bool ignores_signal(int number) {
  struct sigaction action{};
  return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void limit_process(int seconds, std::uint64_t bytes) {
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, seconds);
  limit(RLIMIT_AS, bytes);
}

#endif

#ifdef __linux__

std::vector<std::pair<const char*, const char*>> headless_graphics_environment() {
  // Qt's offscreen platform has no OpenGL, but eglfs has OpenGL ES with no display or device.
  return {{"QT_QPA_PLATFORM", "eglfs"},           {"QT_QPA_EGLFS_INTEGRATION", "none"},
          {"EGL_PLATFORM", "surfaceless"},        {"QT_QPA_EGLFS_FB", "/dev/null"},
          {"QT_QPA_EGLFS_DISABLE_INPUT", "1"},    {"QT_QPA_EGLFS_HIDECURSOR", "1"},
          {"QT_QPA_EGLFS_WIDTH", "64"},           {"QT_QPA_EGLFS_HEIGHT", "64"},
          {"QT_QPA_EGLFS_DEPTH", "32"},           {"QT_QPA_EGLFS_PHYSICAL_WIDTH", "16"},
          {"QT_QPA_EGLFS_PHYSICAL_HEIGHT", "16"}, {"QT_QPA_ENABLE_TERMINAL_KEYBOARD", "1"},
          {"QT_QPA_NO_SIGNAL_HANDLER", "1"}};
}

#else

std::vector<std::pair<const char*, const char*>> headless_graphics_environment() { return {}; }

#endif

} // namespace kakera
