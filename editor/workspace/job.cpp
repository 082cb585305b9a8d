#include "workspace/job.hpp"

#include "workspace/text.hpp"

#include <atomic>
#include <chrono>

namespace kakera::workspace {

Job::Job(QObject* parent) : QObject(parent) {
  pool_.setMaxThreadCount(1);
  // One lasting thread keeps to one allocator arena, so that memory stays flat.
  pool_.setExpiryTimeout(-1);
}

Job::~Job() {
  stop_.request_stop();
  pool_.waitForDone();
}

void Job::post(const std::stop_token& stop, Finish call) {
  const auto unless_cancelled = [stop, call = std::move(call)] {
    if (!stop.stop_requested()) {
      call();
    }
  };
  QMetaObject::invokeMethod(this, unless_cancelled, Qt::QueuedConnection);
}

void Job::start(const QString& title, Work work) {
  stop_.request_stop();
  stop_ = {};
  running_ = true;
  emit progress(title, -1);
  pool_.start([this, stop = stop_.get_token(), work = std::move(work)] {
    using namespace std::chrono;
    std::atomic<steady_clock::time_point> last_report;
    const auto report = [&](std::string_view step, double fraction) {
      if (const auto now = steady_clock::now(); now - last_report.load() > 50ms) {
        last_report = now;
        post(stop, [this, step = to_qt(step), fraction] { emit progress(step, fraction); });
      }
    };
    Finish finish;
    try {
      const Task task{stop, report};
      task.check();
      finish = work(task);
    } catch (const std::exception& error) {
      finish = [this, message = to_qt(error.what())] { emit failed(message); };
    }
    post(stop, [this, finish = std::move(finish)] {
      running_ = false;
      finish();
      if (!running_) {
        emit progress({}, 1);
      }
    });
  });
}

void Job::cancel() {
  stop_.request_stop();
  if (std::exchange(running_, false)) {
    emit progress({}, 1);
  }
}

} // namespace kakera::workspace
