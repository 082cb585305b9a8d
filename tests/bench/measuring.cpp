#include "measuring.hpp"

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <atomic>
#include <cmath>
#include <cstdio>

namespace {
bool counting = false;
std::atomic<long> held;
std::atomic<long> most_held;
} // namespace

void* operator new(std::size_t size) {
  void* memory = std::malloc(size);
  if (counting) {
    most_held = std::max<long>(most_held, held += malloc_usable_size(memory));
  }
  return memory;
}
// Not inlined, or GCC would take the pair for a mismatch of new and free.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (counting) {
    held -= malloc_usable_size(memory);
  }
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace kakera::bench {
namespace {

struct Fastest : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      best[run.family_index] = std::min(best[run.family_index], run.real_accumulated_time / run.iterations);
    }
  }
  std::vector<double> best;
};

void print(const std::string& what, double measured, const char* relation, double target, bool met) {
  std::printf("| %s | %.3g | %s %g | %s |\n", what.c_str(), measured, relation, target, met ? "yes" : "**no**");
  std::fflush(stdout);
}

} // namespace

std::vector<double> seconds(const std::vector<Work>& works) {
  benchmark::ClearRegisteredBenchmarks();
  for (const Work& work : works) {
    const auto repeat = [&work](benchmark::State& state) {
      while (state.KeepRunning()) {
        work();
      }
    };
    benchmark::RegisterBenchmark("work", repeat)->MinTime(0.1)->UseRealTime();
  }
  Fastest fastest;
  fastest.best.assign(works.size(), HUGE_VAL);
  for (int round = 0; round < 5; ++round) {
    benchmark::RunSpecifiedBenchmarks(&fastest, "work");
  }
  return fastest.best;
}

double time_ratio(const Work& over, const Work& under) {
  const auto times = seconds({over, under});
  return times[0] / times[1];
}

double peak_bytes(const Work& work) {
  held = most_held = 0;
  counting = true;
  work();
  counting = false;
  return most_held;
}

double heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

void at_most(const std::string& what, double measured, double target) {
  print(what, measured, "at most", target, measured <= target);
}
void at_least(const std::string& what, double measured, double target) {
  print(what, measured, "at least", target, measured >= target);
}
void note(const std::string& what, double measured) { std::printf("| %s | %.3g | | |\n", what.c_str(), measured); }
void left_out(const std::string& what, const std::string& why) {
  std::printf("| %s | not run: %s | | |\n", what.c_str(), why.c_str());
}

} // namespace kakera::bench
