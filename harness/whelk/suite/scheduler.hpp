// The one way whelk does things in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace whelk {

// Hands over the result of a task. Returns whether to go on.
using Delivery = std::function<bool()>;

// Does the work numbered `index`. No other task has the same `worker` at the same time.
using Task = std::function<Delivery(std::size_t index, std::size_t worker)>;

// Runs the tasks 0 to `count` - 1 on up to `jobs` threads, numbered from 0. Calls their deliveries
// on this thread, in order, and frees each at once.
//
// After a delivery that returns false, an exception or an interrupt, no task starts, and those
// that are running are waited for. A task's exception is thrown here in place of its delivery.
void Schedule(std::size_t count, std::size_t jobs, const Task& task,
              std::size_t max_ahead = SIZE_MAX);

// How many processors this process may use.
std::size_t AvailableProcessors();

}  // namespace whelk
