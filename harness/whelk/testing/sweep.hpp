// Tries a sandbox scenario with every outside command failing in every way.
#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/sandbox/sandbox.hpp>
#include <whelk/sweep/sweep_result.hpp>
#include <whelk/testing/run_matchers.hpp>

namespace whelk {

using FaultMatcher = testing::Matcher<const Fault&>;

// A fault of a tool, or one kind of fault of it.
FaultMatcher FaultIn(const TextMatcher& tool);
FaultMatcher FaultIn(const TextMatcher& tool, const testing::Matcher<Fault::Kind>& kind);

//   Sweep sweep(box, [&] { return box.Call("back_up"); });
//   sweep.Expect("returns 0", Succeeded());
//   EXPECT_THAT(sweep.Run(), HasNoFindings());
//
// Each run starts with the files and the time that the sandbox had before. Stubs must answer alike
// each time, so give them ON_CALL rather than WillOnce. Misuse throws an Error.
class Sweep {
 public:
  Sweep(Sandbox& box, std::function<RunResult()> scenario);

  // An invariant, which must hold with no fault and with each.
  Sweep& Expect(std::string name, RunMatcher invariant);

  // Lets these faults break the invariant. A whole sweep in which none does has a finding.
  Sweep& Allow(const std::string& invariant, FaultMatcher faults, std::string reason);

  // Tries every fault, or the Kth of N shares of them.
  SweepResult Run(std::size_t share = 1, std::size_t shares = 1);

  // The run with the fault that a finding names.
  RunResult Replay(const std::string& fault_id);

 private:
  struct Allowance {
    FaultMatcher faults;
    std::string reason;
    bool used = false;
  };
  struct Invariant {
    std::string name;
    RunMatcher holds;
    std::vector<Allowance> allowances{};
  };

  std::vector<Violation> CheckInvariants(const RunResult& run, const Fault* fault);

  Sandbox& box_;
  std::function<RunResult()> scenario_;
  std::vector<Invariant> invariants_;
};

// Every fault was tried and struck, and none broke an invariant.
testing::Matcher<const SweepResult&> HasNoFindings();

void PrintTo(const SweepResult& result, std::ostream* out);

}  // namespace whelk
