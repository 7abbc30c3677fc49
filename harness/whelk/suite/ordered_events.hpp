// Puts the events of parallel work in order, and holds back no more than it must.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include <whelk/suite/run_events.hpp>

namespace whelk {

// Each piece of work has a slot, numbered from 0. The events of the lowest open slot reach the
// listeners at once, and those of others when every slot before them has closed. Any thread may
// call.
class OrderedEvents {
 public:
  using Event = std::function<void(RunListener&)>;

  explicit OrderedEvents(std::vector<RunListener*> listeners) : listeners_(std::move(listeners)) {}

  void Post(std::size_t slot, Event event);

  // Closes the slots from `first` to `last`. Closing one again does nothing.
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
