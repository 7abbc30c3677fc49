#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include <whelk/process/interrupt.hpp>
#include <whelk/suite/scheduler.hpp>

namespace whelk {
namespace {

class WorkerPool {
 public:
  WorkerPool(std::size_t count, std::size_t max_ahead, const Task& task)
      : count_(count), max_ahead_(max_ahead), task_(task) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { Stop(); }

  void AddWorker() {
    workers_.emplace_back([this, worker = workers_.size()] { Work(worker); });
  }

  // Tasks start in order, so every task before a failed one still produces its delivery.
  Delivery Await(std::size_t index) {
    std::unique_lock lock(mutex_);
    delivering_ = index;
    may_start_.notify_all();
    arrived_.wait(lock, [&] { return finished_.contains(index); });
    return std::move(finished_.extract(index).mapped());
  }

 private:
  void Stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    may_start_.notify_all();
  }

  void Work(std::size_t worker) {
    std::unique_lock lock(mutex_);
    while (true) {
      may_start_.wait(lock, [&] { return stopped_ || next_ - delivering_ <= max_ahead_; });
      if (stopped_ || next_ == count_) return;
      const std::size_t index = next_++;
      lock.unlock();
      Delivery delivery = Attempt(index, worker);
      lock.lock();
      finished_.emplace(index, std::move(delivery));
      arrived_.notify_one();
    }
  }

  Delivery Attempt(std::size_t index, std::size_t worker) {
    try {
      ThrowIfInterrupted();
      return task_(index, worker);
    } catch (...) {
      Stop();
      return [error = std::current_exception()]() -> bool { std::rethrow_exception(error); };
    }
  }

  std::size_t count_;
  std::size_t max_ahead_;
  const Task& task_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t delivering_ = 0;
  bool stopped_ = false;
  std::condition_variable may_start_;
  std::condition_variable arrived_;
  std::map<std::size_t, Delivery> finished_;
  // Declared last, so that the threads are joined before the other members are destroyed.
  std::vector<std::jthread> workers_;
};

}  // namespace

void Schedule(std::size_t count, std::size_t jobs, const Task& task, std::size_t max_ahead) {
  WorkerPool pool(count, max_ahead, task);
  const std::size_t workers = std::min(count, std::max<std::size_t>(jobs, 1));
  for (std::size_t worker = 0; worker < workers; ++worker) pool.AddWorker();
  for (std::size_t index = 0; index < count; ++index) {
    const Delivery deliver = pool.Await(index);
    ThrowIfInterrupted();
    if (!deliver()) return;
  }
}

std::size_t AvailableProcessors() {
  cpu_set_t allowed{};
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return std::max(std::thread::hardware_concurrency(), 1U);
  }
  return static_cast<std::size_t>(CPU_COUNT(&allowed));
}

}  // namespace whelk
