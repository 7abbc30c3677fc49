#include <chrono>

#include <whelk/bats/exec/ordered_gate.hpp>

namespace whelk::bats {

Turnstile::Ticket::~Ticket() {
  if (passed_) return;
  const std::scoped_lock lock(turnstile_.mutex_);
  turnstile_.jammed_ = true;
  turnstile_.moved_.notify_all();
}

bool Turnstile::Ticket::Await(const std::function<bool()>& give_up) const {
  std::unique_lock lock(turnstile_.mutex_);
  while (!turnstile_.jammed_ && !give_up()) {
    if (turnstile_.next_ == index_) return true;
    // Nothing announces that `give_up` has become true.
    turnstile_.moved_.wait_for(lock, std::chrono::milliseconds(100));
  }
  return false;
}

void Turnstile::Ticket::Pass() {
  passed_ = true;
  const std::scoped_lock lock(turnstile_.mutex_);
  ++turnstile_.next_;
  turnstile_.moved_.notify_all();
}

}  // namespace whelk::bats
