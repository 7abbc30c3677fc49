// The one event loop that runs a command: it starts the process tree, captures the output, and
// watches the deadline and the resource limits. StubbedRun adds stubs and a virtual clock to it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <whelk/process/output_capture.hpp>
#include <whelk/process/process_tree.hpp>
#include <whelk/process/resource_monitor.hpp>

namespace whelk {

class RunLoop {
 public:
  // Why Run returned. After any reason but kExited, the command is still running.
  enum class End { kExited, kStopRequested, kDeadline, kLimitExceeded, kHung };

  struct Options {
    std::optional<std::string_view> input{};
    std::size_t output_limit = kDefaultOutputLimit;
    // See ResourceMonitor.
    std::size_t memory_limit = 0;
    std::shared_ptr<Reaper> reaper = std::make_shared<Reaper>();
  };

  explicit RunLoop(Poller::GiveUp give_up = Poller::GiveUp::kAtFirstInterrupt) : poller_(give_up) {}
  virtual ~RunLoop() = default;

  // Starts the command, once. Captures stdout and stderr unless `command` redirects them.
  void Start(Command command, const Options& options);

  // Sets the deadline, counted from now. An event callback may call this during Run.
  void SetTimeLimit(RealClock::duration limit) { deadline_ = RealClock::now() + limit; }

  // Handles events until the command exits, `stop` returns true or a limit is reached. It kills
  // nothing, and may be called again.
  End Run(const std::function<bool()>& stop = [] { return false; });

  Poller& poller() { return poller_; }
  ProcessTree& tree() { return *tree_; }
  ExitStatus status() const { return tree_->status().value_or(ExitStatus{}); }
  std::string TakeStdout() { return out_ ? out_->Take() : ""; }
  std::string TakeStderr() { return err_ ? err_->Take() : ""; }

  // After kLimitExceeded, what the command did, such as "ran more than 64 processes".
  const std::optional<std::string>& exceeded_limit() const { return exceeded_limit_; }

 protected:
  // Handles events, and waits until `limit` at most. Returns false if the command can never end.
  virtual bool Step(RealClock::time_point limit);
  virtual bool IsPastDeadline() const { return RealClock::now() >= deadline_; }
  virtual std::optional<std::string> FindExceededLimit() { return monitor_.Check(tree_->root()); }

  // Kills the process tree, if it has started.
  void DestroyTree() { tree_.reset(); }

 private:
  Poller poller_;
  std::optional<OutputCapture> out_;
  std::optional<OutputCapture> err_;
  std::optional<ProcessTree> tree_;
  ResourceMonitor monitor_;
  RealClock::time_point deadline_ = RealClock::time_point::max();
  std::optional<std::string> exceeded_limit_;
};

}  // namespace whelk
