// Replaces the figures that no machine could have produced with reasons.
#pragma once

#include <map>
#include <string>
#include <utility>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// The most CPUs that Linux supports.
inline constexpr double kMostCpus = 8192;

// How many CPUs each node has. Where the sources differ, the largest count is used.
struct Machines {
  // By node, from the file of nodes.
  std::map<std::string, double> capacities{};
  // By report and node, from the captures.
  std::map<std::pair<std::string, std::string>, double> captured{};

  void Note(const std::string& report, const std::string& node, double cpus);

  // 0 if it is not known.
  double CpusOf(const std::string& report, const std::string& node) const;
};

// Runs once all captures are read, since one kind may give the size of the machine for another.
// What is computed from an impossible usage is removed with it.
void RefuseImpossibleFigures(const Machines& machines, Rates& results);

}  // namespace whelk::rates
