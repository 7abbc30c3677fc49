#include <sys/eventfd.h>

#include <future>

#include <whelk/process/interrupt.hpp>
#include <whelk/suite/nested_scheduler.hpp>
#include <whelk/support/fd.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace {

// Calls a function at the end of the scope, even after an exception.
struct AtScopeExit {
  std::function<void()> action;
  ~AtScopeExit() { action(); }
};

void ScheduleUntilInterrupt(std::size_t count, std::size_t threads, std::size_t max_ahead,
                            const Task& task) {
  try {
    Schedule(count, threads, task, max_ahead);
  } catch (const Interrupted&) {
    if (InterruptCount() > 1) throw;
  }
}

}  // namespace

bool NestedScheduler::stopped() const { return stopped_ || InterruptSignal() != 0; }

void NestedScheduler::ForEach(std::size_t count, bool parallel,
                              const std::function<void(std::size_t)>& task) {
  free_jobs_.release();
  const AtScopeExit resume_caller{[this] { free_jobs_.acquire(); }};
  ScheduleUntilInterrupt(count, parallel ? jobs_ : 1, count, [&](std::size_t index, std::size_t) {
    free_jobs_.acquire();
    const AtScopeExit release_job{[this] { free_jobs_.release(); }};
    if (!stopped()) task(index);
    return [] { return true; };
  });
}

void NestedScheduler::ForEachPrepared(
    std::size_t count, std::size_t max_ahead,
    const std::function<std::function<void()>(std::size_t)>& prepare) const {
  ScheduleUntilInterrupt(count, 1, max_ahead, [&](std::size_t index, std::size_t) {
    return [this, task = prepare(index)] {
      if (!stopped()) task();
      return !stopped();
    };
  });
}

void RunWhileServing(const std::function<void()>& work, const std::function<void(int)>& serve) {
  const Fd finished(::eventfd(0, EFD_CLOEXEC));
  if (!finished) throw SystemError("cannot create an event descriptor");
  std::future<void> result = std::async(std::launch::async, [&] {
    const AtScopeExit notify{[&] { ::eventfd_write(finished.get(), 1); }};
    work();
  });
  serve(finished.get());
  result.get();
}

}  // namespace whelk
