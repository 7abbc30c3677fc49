// Lets numbered pieces of work, which get ready on several threads, run one at a time in order.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

namespace whelk::bats {

class OrderedGate {
 public:
  // The place of the work numbered `index`, counted from 0.
  class Ticket {
   public:
    Ticket(OrderedGate& gate, std::size_t index) : gate_(gate), index_(index) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    // A ticket that goes unused ends the wait of all those behind it.
    ~Ticket();

    // Waits until all before it have passed. Returns false if they never will, or on `give_up`.
    bool Await(const std::function<bool()>& give_up) const;
    void Pass();

   private:
    OrderedGate& gate_;
    std::size_t index_;
    bool passed_ = false;
  };

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::size_t next_ = 0;
  bool jammed_ = false;
};

}  // namespace whelk::bats
