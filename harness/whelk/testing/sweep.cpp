#include <unistd.h>

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include <whelk/sandbox/format_run.hpp>
#include <whelk/sandbox/sandbox_checkpoint.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/report/sweep_report.hpp>
#include <whelk/sweep/sandbox_probes.hpp>
#include <whelk/sweep/sweep_runner.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/sweep.hpp>

namespace whelk {
namespace {

using InvariantCheck = std::function<std::vector<Violation>(const RunResult&, const Fault*)>;

SweepResult SweepSandbox(Sandbox& box, const std::function<RunResult()>& scenario,
                         const SweepOptions& options, const InvariantCheck& check_invariants) {
  SandboxCheckpoint checkpoint(box);
  SandboxProbes probes(checkpoint);
  const auto run_once = [&](FaultInjector& injector, std::size_t /*worker*/) {
    checkpoint.Restore();
    if (const auto& limits = injector.limits()) checkpoint.limits().calls = limits->calls;
    const auto& observer = injector.observer();
    if (observer && observer->probes != nullptr) probes.Apply(*observer->probes);
    const RunResult run = injector.Inject(
        checkpoint.stubs(), {{probes.prefix(), ""}, {checkpoint.root(), "$SANDBOX"}}, scenario);
    if (observer) return std::vector<Violation>();
    if (injector.wants_outcome()) injector.RecordOutcome(run);
    const std::optional<Fault>& fault = injector.fault();
    return check_invariants(run, fault ? &*fault : nullptr);
  };
  SweepResult result;
  RunSweep(run_once, options, result);
  checkpoint.Restore();
  return result;
}

// Replaces the line of progress on a terminal. GoogleTest's own output follows the last one.
void ShowSweepProgress(const SweepResult& so_far, EtaEstimator& eta) {
  if (::isatty(STDERR_FILENO) == 0) return;
  WriteAll(STDERR_FILENO,
           "\r\x1b[K" + (so_far.tried < so_far.faults ? ProgressLine(so_far, eta) : ""));
}

}  // namespace

FaultMatcher FaultIn(const TextMatcher& tool) { return testing::Field("tool", &Fault::tool, tool); }

FaultMatcher FaultIn(const TextMatcher& tool, const testing::Matcher<Fault::Kind>& kind) {
  return testing::AllOf(FaultIn(tool), testing::Field("kind", &Fault::kind, kind));
}

Sweep::Sweep(Sandbox& box, std::function<RunResult()> scenario)
    : box_(box), scenario_(std::move(scenario)) {}

Sweep& Sweep::Expect(std::string name, RunMatcher invariant) {
  invariants_.push_back({std::move(name), std::move(invariant)});
  return *this;
}

Sweep& Sweep::Allow(const std::string& invariant, FaultMatcher faults, std::string reason) {
  const auto found = std::ranges::find(invariants_, invariant, &Invariant::name);
  if (found == invariants_.end())
    throw Error("no invariant is called '" + invariant + "'; declare it with Expect first");
  if (Trim(reason).empty())
    throw Error("Allow needs a reason why a fault may break '" + invariant + "'");
  found->allowances.push_back({std::move(faults), std::move(reason)});
  return *this;
}

Sweep& Sweep::Only(FaultMatcher faults) {
  chosen_.push_back(std::move(faults));
  return *this;
}

Sweep& Sweep::Quick() {
  quick_ = true;
  return *this;
}

Sweep& Sweep::TryAlwaysFails() {
  always_fails_ = true;
  return *this;
}

Sweep& Sweep::TryPairs() {
  pairs_ = true;
  return *this;
}

// No single run breaks this invariant, so Run applies its allowances.
Sweep& Sweep::FindMasked() { return Expect(kTellsFailureFromEmpty, testing::_); }

bool Sweep::Invariant::Allows(const Fault& fault) {
  bool allowed = false;
  for (Allowance& allowance : allowances) {
    if (allowance.faults.Matches(fault) || (fault.first && allowance.faults.Matches(*fault.first)))
      allowed = allowance.used = true;
  }
  return allowed;
}

std::vector<Violation> Sweep::CheckInvariants(const RunResult& run, const Fault* fault) {
  std::vector<Violation> violations;
  for (Invariant& invariant : invariants_) {
    if (invariant.holds.Matches(run)) continue;
    if (fault != nullptr && invariant.Allows(*fault)) continue;
    testing::StringMatchResultListener why;
    if (run.ending == RunResult::Ending::kExited) {
      invariant.holds.MatchAndExplain(run, &why);
    } else {
      why << DescribeEndlessRun(run);
    }
    violations.push_back({invariant.name, why.str()});
  }
  return violations;
}

SweepResult Sweep::Run(std::size_t share, std::size_t shares) {
  if (invariants_.empty()) throw Error("a sweep needs an invariant: call Expect first");
  if (share < 1 || share > shares) throw Error("a sweep's share is from 1 to the number of shares");
  const auto masked = std::ranges::find(invariants_, kTellsFailureFromEmpty, &Invariant::name);
  SweepOptions options{.choice = {.quick = quick_, .shard = {share, shares}},
                       .always_fails = always_fails_,
                       .find_masked = masked != invariants_.end(),
                       .pairs = pairs_};
  if (!chosen_.empty()) options.choice.filter = testing::Matches(testing::AnyOfArray(chosen_));
  EtaEstimator eta;
  options.on_progress = [&](const SweepResult& so_far) { ShowSweepProgress(so_far, eta); };
  SweepResult result = SweepSandbox(
      box_, scenario_, options,
      [this](const RunResult& run, const Fault* fault) { return CheckInvariants(run, fault); });
  std::erase_if(result.findings, [&](const Finding& finding) {
    return finding.breach.invariant == kTellsFailureFromEmpty && masked->Allows(finding.fault);
  });
  for (const Invariant& invariant : invariants_) {
    for (const Allowance& allowance : invariant.allowances) {
      if (allowance.used || shares > 1 || result.left_out > 0 || !result.unhealthy.empty())
        continue;
      result.idle_allowances.push_back(
          fmt::format("'{}', as {}", invariant.name, allowance.reason));
    }
  }
  return result;
}

RunResult Sweep::Replay(const std::string& fault_id) {
  RunResult last;
  SweepSandbox(box_, scenario_, {.choice = {.only = {fault_id}}},
               [&](const RunResult& run, const Fault*) {
                 last = run;
                 return std::vector<Violation>{};
               });
  return last;
}

testing::Matcher<const SweepResult&> HasNoFindings() {
  return detail::CheckMatcher<SweepResult>(
      "has no findings", [](const SweepResult& result, std::ostream&) {
        return result.tried + result.skipped.size() > 0 && result.findings.empty() &&
               result.unreached.empty() && result.idle_allowances.empty();
      });
}

void PrintTo(const SweepResult& result, std::ostream* out) {
  const auto replay = [](const Fault& fault) {
    return "const auto run = sweep.Replay(" + testing::PrintToString(fault.id()) + ");";
  };
  const auto allow_hangs = [](std::vector<std::string> tools) {
    for (std::string& tool : tools) tool = testing::PrintToString(tool);
    return fmt::format("sweep.Allow(INVARIANT, FaultIn(AnyOf({}), Fault::kHangs), REASON);",
                       Join(tools, ", "));
  };
  *out << '\n' << Describe(result, replay, allow_hangs);
}

}  // namespace whelk
