#include <atomic>
#include <latch>
#include <memory>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/suite/scheduler.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;

TEST(Scheduler, DeliversInOrderOnTheCallingThread) {
  std::latch last_started(1);
  std::vector<std::size_t> order;
  std::set<std::thread::id> threads;
  Schedule(4, 2, [&](std::size_t index, std::size_t) -> Delivery {
    if (index == 0) last_started.wait();
    if (index == 3) last_started.count_down();
    return [&, index] {
      order.push_back(index);
      threads.insert(std::this_thread::get_id());
      return true;
    };
  });
  EXPECT_THAT(order, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(threads, ElementsAre(std::this_thread::get_id()));
}

TEST(Scheduler, TasksThatOverlapHaveWorkersOfTheirOwn) {
  std::latch together(3);
  std::set<std::size_t> workers;
  Schedule(3, 8, [&](std::size_t, std::size_t worker) -> Delivery {
    together.arrive_and_wait();
    return [&, worker] { return workers.insert(worker).second; };
  });
  EXPECT_THAT(workers, ElementsAre(0, 1, 2));
}

TEST(Scheduler, ThrowsInPlaceOfTheDeliveryAndStartsNoMore) {
  std::atomic<int> started = 0;
  int delivered = 0;
  const Task task = [&](std::size_t index, std::size_t) -> Delivery {
    ++started;
    if (index == 2) throw std::range_error("third");
    return [&] { return ++delivered > 0; };
  };
  EXPECT_THROW(Schedule(100, 1, task), std::range_error);
  EXPECT_EQ(started, 3);
  EXPECT_EQ(delivered, 2);
}

TEST(Scheduler, ADeliveryCanStopIt) {
  int delivered = 0;
  Schedule(100, 2,
           [&](std::size_t, std::size_t) -> Delivery { return [&] { return ++delivered < 3; }; });
  EXPECT_EQ(delivered, 3);
}

TEST(Scheduler, FreesEachResultOnceDelivered) {
  std::weak_ptr<int> previous;
  Schedule(5, 2, [&](std::size_t, std::size_t) -> Delivery {
    return [&, result = std::make_shared<int>()] {
      EXPECT_TRUE(previous.expired());
      previous = result;
      return true;
    };
  });
}

}  // namespace
}  // namespace whelk
