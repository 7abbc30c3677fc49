// Replaces physically impossible rates, such as more CPU time than a node has, with a reason.
#pragma once

#include <map>
#include <string>
#include <utility>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// The largest number of CPUs that Linux supports.
inline constexpr double kMaxCpus = 8192;

// How many CPUs each node has. Where the sources differ, the largest count is used.
struct CpuCounts {
  // The counts from the --nodes file, by node.
  std::map<std::string, double> capacities{};
  // The counts found in the captures, by report and node.
  std::map<std::pair<std::string, std::string>, double> captured{};

  void Record(const std::string& report, const std::string& node, double cpus);

  // Returns 0 if the count is unknown.
  double CpusOf(const std::string& report, const std::string& node) const;
};

// Call this after all captures are read, because one kind of capture may give the CPU count for
// another. Figures that are derived from an impossible usage are removed too.
void RemoveImpossibleFigures(const CpuCounts& cpu_counts, Rates& results);

}  // namespace whelk::rates
