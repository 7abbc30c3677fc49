#include <whelk/sandbox/stubbed_run.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

RunResult StubbedRun::RunToEnd(Command command, std::string_view input, const RunLimits& limits) {
  // How long background jobs may keep computing after the command has exited.
  constexpr std::chrono::seconds kSettleTime{2};
  RunResult run;
  run.started = clock_.now();
  call_limit_ = limits.calls;
  command.descriptors.clear();
  PreloadClock(clock_directory_.path(), command.environment);
  Start(std::move(command), {.input = input, .memory_limit = limits.memory});
  SetTimeLimit(limits.deadline);

  if (const End end = Run(); end != End::kExited) {
    run.ending = end == End::kHung ? RunResult::Ending::kHung : RunResult::Ending::kDeadline;
  }
  for (const auto limit = RealClock::now() + kSettleTime; tree().status();) {
    clock_driver_.WaitUntilIdle(limit);
    if (!server_.ReleaseHeld()) break;
  }
  run.leftovers = tree().RunningCommands();
  tree().Kill();

  run.status = status().code;
  run.excess = exceeded_limit().value_or("");
  run.out = TakeStdout();
  run.err = TakeStderr();
  run.elapsed = clock_.now() - run.started;
  run.calls = server_.Finish();
  return run;
}

bool StubbedRun::Step(RealClock::time_point limit) {
  server_.ReleaseOverdue();
  if (clock_server_.FireOverdue()) return true;
  return clock_driver_.Step(limit);
}

bool StubbedRun::IsPastDeadline() const {
  return RunLoop::IsPastDeadline() || clock_.is_past_deadline();
}

std::optional<std::string> StubbedRun::FindExceededLimit() {
  if (server_.journal().size() > call_limit_) return "made more than " + Count(call_limit_, "call");
  return RunLoop::FindExceededLimit();
}

}  // namespace whelk
