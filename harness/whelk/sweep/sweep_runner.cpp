#include <algorithm>
#include <memory>

#include <whelk/suite/scheduler.hpp>
#include <whelk/sweep/fault_enumeration.hpp>
#include <whelk/sweep/masked/masked_failures.hpp>
#include <whelk/sweep/pairs/fault_pairs.hpp>
#include <whelk/sweep/sweep_runner.hpp>

namespace whelk {
namespace {

// Tries the faults of a healthy run, and then the pairs that they lead to.
class FaultTester {
 public:
  FaultTester(const HealthyRun& healthy, const SweepOptions& options,
              const std::optional<MaskedFailures>& masked, SweepResult& result)
      : healthy_(healthy), options_(options), masked_(masked), result_(result) {}

  void Run() {
    FaultChoice choice = options_.choice;
    std::erase_if(choice.only, [&](const std::string& id) {
      std::optional<Recovery> recovery = pairs_.WithId(id);
      if (recovery) recoveries_.push_back(std::move(*recovery));
      return recovery.has_value();
    });
    CallLocator locator(healthy_);
    std::vector<Fault> faults;
    if (recoveries_.empty() || !choice.only.empty())
      faults = SelectFaults(healthy_, choice, locator, result_);
    result_.faults += recoveries_.size();
    TryAll(faults);
    locator.LocateFindings(result_);

    faults.clear();
    for (const Recovery& recovery : recoveries_)
      std::ranges::copy(recovery.pairs, std::back_inserter(faults));
    TryAll(faults);
    for (const Recovery& recovery : recoveries_) pairs_.LocateFindings(recovery, result_);
  }

 private:
  void TryAll(const std::vector<Fault>& faults) {
    const Task task = [&](std::size_t index, std::size_t worker) {
      return Try(faults[index], worker);
    };
    if (options_.jobs > 1) {
      Schedule(faults.size(), options_.jobs, task);
    } else {
      for (std::size_t index = 0; index < faults.size(); ++index) task(index, 0)();
    }
  }

  FaultInjector InjectorOf(const Fault& fault) const {
    const auto fits = [&](const Call& call) { return IsCallOf(fault, call); };
    return {fault, healthy_.limits, fault.first || std::ranges::count_if(healthy_.calls, fits) > 1};
  }

  Delivery Try(const Fault& fault, std::size_t worker) {
    FaultInjector run = InjectorOf(fault);
    if (masked_ && fault.kind == Fault::kFailsSilently && !fault.first) run.WantOutcome();
    std::vector<Violation> violations = healthy_.scenario(run, worker);
    if (run.wants_outcome() && run.triggered()) {
      const auto violation = masked_.value().Check(run.outcome(), [&](Fault::Kind kind) {
        Fault other = fault;
        other.kind = kind;
        FaultInjector other_run = InjectorOf(other);
        other_run.WantOutcome();
        healthy_.scenario(other_run, worker);
        return other_run.outcome();
      });
      if (violation) violations.push_back(*violation);
    }
    std::optional<Recovery> recovery;
    if (options_.pairs && !fault.first) recovery = pairs_.After(run, options_.choice, worker);

    return [this, &fault, violations, recovery, triggered = run.triggered()] {
      ++result_.tried;
      if (!triggered) result_.unreached.push_back(fault);
      for (const Violation& violation : violations) {
        if (!IsKnown(fault, violation)) result_.findings.push_back({fault, violation});
      }
      if (recovery) Add(*recovery);
      options_.on_progress(result_);
      return true;
    };
  }

  // Whether the fault is a pair whose first fault breaks the invariant by itself.
  bool IsKnown(const Fault& fault, const Violation& violation) const {
    return fault.first && std::ranges::any_of(result_.findings, [&](const Finding& each) {
             return each.breach.invariant == violation.invariant &&
                    each.fault.id() == fault.first->id();
           });
  }

  void Add(const Recovery& recovery) {
    result_.faults += recovery.pairs.size();
    result_.left_out += recovery.left_out;
    std::ranges::copy(recovery.skipped, std::back_inserter(result_.skipped));
    recoveries_.push_back(recovery);
  }

  const HealthyRun& healthy_;
  const SweepOptions& options_;
  const std::optional<MaskedFailures>& masked_;
  SweepResult& result_;
  FaultPairs pairs_{healthy_};
  std::vector<Recovery> recoveries_;
};

std::vector<Fault> WithAlwaysFailingTools(const std::vector<Fault>& faults) {
  std::vector<Fault> all;
  for (const Fault& fault : faults) {
    all.push_back(fault);
    if (fault.kind == Fault::kMissing) all.push_back({Fault::kAlwaysFails, fault.tool});
  }
  return all;
}

}  // namespace

void RunSweep(const Scenario& scenario, const SweepOptions& options, SweepResult& result) {
  FaultInjector healthy;
  FaultInjector again;
  const auto start = RealClock::now();
  for (FaultInjector* injector : {&healthy, &again}) {
    if (options.find_masked) injector->WantOutcome();
    result.unhealthy = scenario(*injector, 0);
    if (!result.unhealthy.empty()) return;
  }
  // The limits leave room for many retries, but stop an endless loop.
  const RunLimits limits{.deadline = std::chrono::seconds(10) + 10 * (RealClock::now() - start),
                         .calls = 2000 + (20 * healthy.calls().size())};
  std::optional<MaskedFailures> masked;
  if (options.find_masked) {
    if (const auto& why = masked.emplace(healthy.outcome(), again.outcome()).unrepeatable()) {
      result.unhealthy.push_back(*why);
      return;
    }
  }
  std::vector<Fault> all = ListFaults(healthy.calls(), again.calls());
  if (options.always_fails || !options.choice.only.empty()) all = WithAlwaysFailingTools(all);
  const HealthyRun healthy_run{scenario, healthy.calls(), all, limits};
  FaultTester(healthy_run, options, masked, result).Run();
}

}  // namespace whelk
