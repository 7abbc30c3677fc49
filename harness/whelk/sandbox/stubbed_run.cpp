#include <algorithm>

#include <whelk/process/execute.hpp>
#include <whelk/process/resource_monitor.hpp>
#include <whelk/sandbox/clock/clock_driver.hpp>
#include <whelk/sandbox/stubbed_run.hpp>
#include <whelk/sandbox/stubs/stub_server.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

RunResult Play(Command command, std::string_view input, const StubDirectory& stubs,
               VirtualClock& clock, const RunLimits& limits) {
  // How long background jobs may go on computing once the shell has exited.
  constexpr std::chrono::seconds kSettleTime{2};
  RunResult run;
  run.started = clock.now();

  Poller poller;
  StubServer server(stubs, clock, poller);
  Capture out(poller);
  Capture err(poller);
  const Fd in = InputFile(input);
  command.descriptors = {{0, in.get()}, {1, out.descriptor()}, {2, err.descriptor()}};
  ProcessTree tree(command, poller);
  ClockDriver clock_driver(clock, poller, tree);
  ResourceMonitor excess(tree.root(), limits.memory);

  const auto deadline = RealClock::now() + limits.deadline;
  while (!tree.status() && run.ending == RunResult::Ending::kExited) {
    server.ReleaseOverdue();
    run.excess = server.journal().size() > limits.calls
                     ? "made more than " + Count(limits.calls, "call")
                     : excess.Look();
    if (RealClock::now() >= deadline || !run.excess.empty()) {
      run.ending = RunResult::Ending::kDeadline;
    } else if (!clock_driver.Step(std::min(deadline, excess.next_look()))) {
      run.ending = RunResult::Ending::kHung;
    }
  }
  for (const auto limit = RealClock::now() + kSettleTime; tree.status();) {
    clock_driver.Settle(limit);
    if (!server.ReleaseHeld()) break;
  }
  run.leftovers = tree.Survivors();
  tree.Kill();

  run.status = tree.status().value_or(ExitStatus{}).code;
  run.out = out.Take();
  run.err = err.Take();
  run.elapsed = clock.now() - run.started;
  run.calls = server.Finish();
  return run;
}

}  // namespace whelk
