#include <algorithm>
#include <utility>

#include <whelk/suite/ordered_events.hpp>

namespace whelk {

void OrderedEvents::Post(std::size_t slot, Event event) {
  const std::scoped_lock lock(mutex_);
  waiting_[std::max(slot, head_)].events.push_back(std::move(event));
  Deliver();
}

void OrderedEvents::Close(std::size_t first, std::size_t last) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t slot = std::max(first, head_); slot <= last; ++slot)
    waiting_[slot].closed = true;
  Deliver();
}

void OrderedEvents::Deliver() {
  for (auto slot = waiting_.find(head_); slot != waiting_.end(); slot = waiting_.find(++head_)) {
    for (const Event& event : std::exchange(slot->second.events, {})) {
      for (RunListener* listener : listeners_) event(*listener);
    }
    if (!slot->second.closed) return;
    waiting_.erase(slot);
  }
}

}  // namespace whelk
