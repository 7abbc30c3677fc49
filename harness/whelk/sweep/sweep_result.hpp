// What a fault sweep found.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <whelk/sweep/fault.hpp>

namespace whelk {

// An invariant that a run broke.
struct Breach {
  std::string invariant{};
  // What was seen instead.
  std::string detail{};
};

struct Finding {
  Fault fault{};
  Breach breach{};
};

struct SweepResult {
  // What the run breaks with no fault. If anything, no fault is tried.
  std::vector<Breach> unhealthy{};
  std::size_t faults = 0;
  std::size_t tried = 0;
  // Those of one cause stand together.
  std::vector<Finding> findings{};
  // Faults of calls that the healthy run made, but their own run did not.
  std::vector<Fault> unreached{};
  // Each allowance that excused nothing, in words.
  std::vector<std::string> idle_allowances{};
};

// The command or the line of C++ that replays a fault.
using ReplayText = std::function<std::string(const Fault&)>;

// Printable lines: the findings by cause, and a summary.
std::string Describe(const SweepResult& result, const ReplayText& replay);

std::string SweepJson(const SweepResult& result, const ReplayText& replay);

}  // namespace whelk
