// Runs tasks in parallel and delivers their results in order. All parallel work in whelk uses it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace whelk {

// Passes on the result of a task. Returns false to stop the remaining tasks.
using Delivery = std::function<bool()>;

// Does the work numbered `index`. Tasks that run at the same time have different `worker` numbers.
using Task = std::function<Delivery(std::size_t index, std::size_t worker)>;

// Runs the tasks 0 to `count` - 1 on up to `jobs` threads, which are numbered from 0. Calls their
// deliveries on this thread, in order, and destroys each delivery right after its call. A task
// starts only when it is at most `max_ahead` places after the one whose delivery is due.
//
// After a delivery that returns false, an exception or an interrupt, no task starts, and Schedule
// waits for the running tasks. A task's exception is rethrown here in place of its delivery.
void Schedule(std::size_t count, std::size_t jobs, const Task& task,
              std::size_t max_ahead = SIZE_MAX);

// Returns the number of processors that this process may use.
std::size_t AvailableProcessors();

}  // namespace whelk
