#include <algorithm>

#include <fmt/format.h>

#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>
#include <whelk/sweep/fault_enumeration.hpp>
#include <whelk/sweep/sweep_runner.hpp>

namespace whelk {
namespace {

std::vector<Fault> SelectFaults(std::vector<Fault> faults, const SweepOptions& options) {
  if (faults.empty()) {
    throw Error("the healthy run calls no command through PATH, so there is no fault to try");
  }
  for (const std::string& id : options.only) {
    if (std::ranges::count(faults, id, &Fault::id) > 0) continue;
    throw Error(fmt::format(
        "no fault has the id `{}`; the calls may have changed, so sweep again for current ids",
        id));
  }
  std::size_t index = 0;
  std::erase_if(faults, [&](const Fault& fault) {
    return (!options.only.empty() && std::ranges::count(options.only, fault.id()) == 0) ||
           !options.shard.Takes(index++);
  });
  return faults;
}

}  // namespace

void RunSweep(const Scenario& scenario, const SweepOptions& options, SweepResult& result) {
  FaultInjector healthy;
  FaultInjector again;
  const auto start = RealClock::now();
  for (FaultInjector* injector : {&healthy, &again}) {
    result.unhealthy = scenario(*injector, 0);
    if (!result.unhealthy.empty()) return;
  }
  const std::vector<Fault> faults =
      SelectFaults(ListFaults(healthy.calls(), again.calls()), options);
  result.faults = faults.size();
  // The limits leave room for many retries, but stop an endless loop.
  const RunLimits limits{.deadline = std::chrono::seconds(10) + 10 * (RealClock::now() - start),
                         .calls = 2000 + (20 * healthy.calls().size())};

  const Task attempt = [&](std::size_t index, std::size_t worker) -> Delivery {
    const auto fits = [&fault = faults[index]](const Call& call) {
      return call.tool == fault.tool && ArgsMatch(fault.args, call.args);
    };
    FaultInjector injector(faults[index], limits, std::ranges::count_if(healthy.calls(), fits) > 1);
    std::vector<Violation> violations = scenario(injector, worker);
    return [&, index, violations, triggered = injector.triggered()] {
      ++result.tried;
      if (!triggered) result.unreached.push_back(faults[index]);
      for (const Violation& violation : violations)
        result.findings.push_back({faults[index], violation});
      options.on_progress(result);
      return true;
    };
  };
  if (options.jobs > 1) {
    Schedule(faults.size(), options.jobs, attempt);
  } else {
    for (std::size_t index = 0; index < faults.size(); ++index) attempt(index, 0)();
  }
}

}  // namespace whelk
