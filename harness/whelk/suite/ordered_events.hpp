// Passes the events of parallel tests to the listeners in order, and as early as that order allows.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include <whelk/suite/run_events.hpp>

namespace whelk {

// Each test or hook has a slot, numbered from 0. The events of the lowest open slot reach the
// listeners immediately. The events of any other slot wait until every earlier slot has closed.
// This class is thread-safe.
class OrderedEvents {
 public:
  using Event = std::function<void(RunListener&)>;

  explicit OrderedEvents(std::vector<RunListener*> listeners) : listeners_(std::move(listeners)) {}

  void Post(std::size_t slot, Event event);

  // Closes the slots from `first` to `last`, inclusive. Closing a slot again has no effect.
  void Close(std::size_t first, std::size_t last);

 private:
  struct Slot {
    std::vector<Event> events;
    bool closed = false;
  };

  void Deliver();

  std::vector<RunListener*> listeners_;
  std::mutex mutex_;
  std::size_t head_ = 0;
  std::map<std::size_t, Slot> waiting_;
};

}  // namespace whelk
