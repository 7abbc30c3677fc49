// Schedules tasks that schedule further tasks, such as files and their tests, under one job limit.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <semaphore>

#include <whelk/suite/scheduler.hpp>

namespace whelk {

// At most `jobs` threads work at a time. The thread that creates the scheduler counts as one, as
// does each task, except while it waits in ForEach. Only those threads may schedule tasks.
//
// After Stop or a first interrupt no task starts, and each call returns normally when its running
// tasks have ended, so that the caller can clean up. A second interrupt throws Interrupted.
class NestedScheduler {
 public:
  explicit NestedScheduler(std::size_t jobs)
      : jobs_(jobs), free_jobs_(static_cast<std::ptrdiff_t>(jobs) - 1) {}

  // Runs the tasks 0 to `count` - 1, either in parallel or one after another.
  void ForEach(std::size_t count, bool parallel, const std::function<void(std::size_t)>& task);

  // Runs the tasks one after another on this thread. Meanwhile, another thread calls `prepare` for
  // up to `max_ahead` later tasks. `prepare` returns the function that runs the task.
  void ForEachPrepared(std::size_t count, std::size_t max_ahead,
                       const std::function<std::function<void()>(std::size_t)>& prepare) const;

  void Stop() { stopped_ = true; }
  bool stopped() const;

 private:
  std::size_t jobs_;
  std::counting_semaphore<> free_jobs_;
  std::atomic<bool> stopped_ = false;
};

// Runs `work` on another thread, which takes over the caller's job, so that this thread is free to
// run an event loop in `serve`. `serve` receives a descriptor that is readable once `work` has
// ended.
void RunWhileServing(const std::function<void()>& work, const std::function<void(int)>& serve);

}  // namespace whelk
