#include <algorithm>

#include <whelk/process/execute.hpp>
#include <whelk/process/run_loop.hpp>

namespace whelk {

void RunLoop::Start(Command command, const Options& options) {
  std::map<int, int>& fds = command.descriptors;
  const Fd input = options.input ? InputFile(*options.input) : Fd();
  if (input) fds.emplace(0, input.get());
  if (!fds.contains(1)) fds[1] = out_.emplace(poller_, options.output_limit).descriptor();
  if (!fds.contains(2)) fds[2] = err_.emplace(poller_, options.output_limit).descriptor();
  tree_.emplace(command, poller_, options.reaper);
  monitor_ = ResourceMonitor(options.memory_limit);
}

RunLoop::End RunLoop::Run(const std::function<bool()>& stop) {
  while (!tree_->status()) {
    if (stop()) return End::kStopRequested;
    exceeded_limit_ = FindExceededLimit();
    if (exceeded_limit_) return End::kLimitExceeded;
    if (IsPastDeadline()) return End::kDeadline;
    if (!Step(std::min(deadline_, monitor_.next_check()))) return End::kHung;
  }
  return End::kExited;
}

bool RunLoop::Step(RealClock::time_point limit) {
  poller_.Poll(limit);
  return true;
}

}  // namespace whelk
