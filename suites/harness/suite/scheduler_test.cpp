// Tests the order, the limits and the error handling of scheduled tasks.
#include <poll.h>

#include <atomic>
#include <latch>
#include <memory>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/suite/nested_scheduler.hpp>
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

TEST(NestedScheduler, NestedTasksShareTheJobLimit) {
  NestedScheduler scheduler(2);
  std::atomic<int> running = 0;
  std::atomic<int> started = 0;
  std::latch first_two(2);
  scheduler.ForEach(4, /*parallel=*/true, [&](std::size_t) {
    scheduler.ForEach(25, /*parallel=*/true, [&](std::size_t) {
      EXPECT_LE(++running, 2);
      if (++started <= 2) first_two.arrive_and_wait();
      std::this_thread::yield();
      --running;
    });
  });
  EXPECT_EQ(started, 100);
}

TEST(NestedScheduler, PreparesALimitedNumberOfTasksAheadAndRunsThemInOrder) {
  NestedScheduler scheduler(1);
  std::atomic<std::size_t> finished = 0;
  std::latch third_prepared(1);
  scheduler.ForEachPrepared(50, 2, [&](std::size_t index) {
    EXPECT_LE(index, finished + 2);
    if (index == 2) third_prepared.count_down();
    return [&, index] {
      third_prepared.wait();
      EXPECT_EQ(finished++, index);
      if (index == 9) scheduler.Stop();
    };
  });
  EXPECT_EQ(finished, 10);
}

TEST(RunWhileServing, EndsTheServingAndRethrowsWhenTheWorkThrows) {
  const auto serve = [](int finished) {
    pollfd event{finished, POLLIN, 0};
    EXPECT_EQ(::poll(&event, 1, 60'000), 1);
  };
  EXPECT_THROW(RunWhileServing([] { throw std::range_error("work"); }, serve), std::range_error);
}

}  // namespace
}  // namespace whelk
