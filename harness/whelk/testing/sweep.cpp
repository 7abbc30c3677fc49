#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include <whelk/sandbox/sandbox_checkpoint.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/sweep_report.hpp>
#include <whelk/sweep/sweep_runner.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/sweep.hpp>

namespace whelk {
namespace {

using InvariantCheck = std::function<std::vector<Violation>(const RunResult&, const Fault*)>;

SweepResult SweepSandbox(Sandbox& box, const std::function<RunResult()>& scenario,
                         const SweepOptions& options, const InvariantCheck& check_invariants) {
  SandboxCheckpoint checkpoint(box);
  const auto run_once = [&](FaultInjector& injector, std::size_t /*worker*/) {
    checkpoint.Restore();
    if (const auto& limits = injector.limits()) checkpoint.limits().calls = limits->calls;
    const RunResult run =
        injector.Inject(checkpoint.stubs(), {{checkpoint.root(), "$SANDBOX"}}, scenario);
    const std::optional<Fault>& fault = injector.fault();
    return check_invariants(run, fault ? &*fault : nullptr);
  };
  SweepResult result;
  RunSweep(run_once, options, result);
  checkpoint.Restore();
  return result;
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

std::vector<Violation> Sweep::CheckInvariants(const RunResult& run, const Fault* fault) {
  std::vector<Violation> violations;
  for (Invariant& invariant : invariants_) {
    if (invariant.holds.Matches(run)) continue;
    bool allowed = false;
    for (Allowance& allowance : invariant.allowances) {
      if (fault != nullptr && allowance.faults.Matches(*fault)) allowed = allowance.used = true;
    }
    if (allowed) continue;
    testing::StringMatchResultListener why;
    invariant.holds.MatchAndExplain(run, &why);
    violations.push_back({invariant.name, why.str()});
  }
  return violations;
}

SweepResult Sweep::Run(std::size_t share, std::size_t shares) {
  if (invariants_.empty()) throw Error("a sweep needs an invariant: call Expect first");
  if (share < 1 || share > shares) throw Error("a sweep's share is from 1 to the number of shares");
  SweepResult result = SweepSandbox(
      box_, scenario_, {.shard = {share, shares}},
      [this](const RunResult& run, const Fault* fault) { return CheckInvariants(run, fault); });
  for (const Invariant& invariant : invariants_) {
    for (const Allowance& allowance : invariant.allowances) {
      if (allowance.used || shares > 1 || !result.unhealthy.empty()) continue;
      result.idle_allowances.push_back(
          fmt::format("'{}', as {}", invariant.name, allowance.reason));
    }
  }
  return result;
}

RunResult Sweep::Replay(const std::string& fault_id) {
  RunResult last;
  SweepSandbox(box_, scenario_, {.only = {fault_id}}, [&](const RunResult& run, const Fault*) {
    last = run;
    return std::vector<Violation>{};
  });
  return last;
}

testing::Matcher<const SweepResult&> HasNoFindings() {
  return detail::CheckMatcher<SweepResult>(
      "has no findings", [](const SweepResult& result, std::ostream&) {
        return result.tried > 0 && result.findings.empty() && result.unreached.empty() &&
               result.idle_allowances.empty();
      });
}

void PrintTo(const SweepResult& result, std::ostream* out) {
  *out << '\n'
       << Describe(result, [](const Fault& fault) {
            return "const auto run = sweep.Replay(" + testing::PrintToString(fault.id()) + ");";
          });
}

}  // namespace whelk
