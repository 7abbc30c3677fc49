#include <chrono>

#include <whelk/bats/exec/ordered_gate.hpp>

namespace whelk::bats {

OrderedGate::Ticket::~Ticket() {
  if (passed_) return;
  const std::scoped_lock lock(gate_.mutex_);
  gate_.jammed_ = true;
  gate_.moved_.notify_all();
}

bool OrderedGate::Ticket::Await(const std::function<bool()>& give_up) const {
  std::unique_lock lock(gate_.mutex_);
  while (!gate_.jammed_ && !give_up()) {
    if (gate_.next_ == index_) return true;
    // Nothing announces that `give_up` has become true.
    gate_.moved_.wait_for(lock, std::chrono::milliseconds(100));
  }
  return false;
}

void OrderedGate::Ticket::Pass() {
  passed_ = true;
  const std::scoped_lock lock(gate_.mutex_);
  ++gate_.next_;
  gate_.moved_.notify_all();
}

}  // namespace whelk::bats
