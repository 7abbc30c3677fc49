// Lists the second faults of pairs: those of the calls that only a first fault leads to.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <whelk/sweep/fault_selection.hpp>

namespace whelk {

// The run with one first fault, and the pairs that start with that fault.
struct Recovery {
  Fault first{};
  Journal calls{};
  // All faults of those calls, without `first`.
  std::vector<Fault> faults{};
  std::vector<Fault> pairs{};
  std::vector<Fault> skipped{};
  // The number of pairs that the choice of faults did not accept.
  std::size_t left_out = 0;
};

class FaultPairs {
 public:
  // `healthy` must outlive this object.
  explicit FaultPairs(const HealthyRun& healthy);

  // `run` had one fault. If that led to new calls, this repeats the run as `worker`, to learn which
  // of their words vary, and returns the pairs that `choice` accepts.
  std::optional<Recovery> After(const FaultInjector& run, const FaultChoice& choice,
                                std::size_t worker) const;

  // Returns the one pair with this id, or nothing if the id does not start with a fault and a plus
  // sign. Throws an Error if that fault leads to no such pair.
  std::optional<Recovery> WithId(const std::string& id) const;

  // Sets the locations of the second calls of the findings that belong to `recovery`.
  void LocateFindings(const Recovery& recovery, SweepResult& result) const;

 private:
  // The healthy calls that look the same.
  struct CallGroup {
    std::string tool;
    std::vector<std::string> args;
    std::size_t count = 0;
  };

  std::vector<std::size_t> NewCalls(const FaultInjector& run) const;
  std::optional<Recovery> List(const FaultInjector& run, std::size_t worker) const;
  HealthyRun RunOf(const Recovery& recovery, std::size_t worker) const;

  const HealthyRun& healthy_;
  std::vector<CallGroup> groups_;
};

}  // namespace whelk
