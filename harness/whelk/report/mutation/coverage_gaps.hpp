// Groups consecutive mutants that no test reaches into line ranges, for the reports.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/report/mutation/position.hpp>

namespace whelk {

// A sequence of mutants that are not covered, with no covered mutant between them.
struct Gap {
  std::filesystem::path file{};
  Position start{};
  // The line on which the last mutant starts.
  std::size_t last_line = 0;
  std::size_t mutants = 0;
};

class CoverageGaps {
 public:
  // Call this with every result, in the order of the run.
  void Add(const MutantResult& result);

  const std::vector<Gap>& gaps() const { return gaps_; }

 private:
  std::vector<Gap> gaps_;
  std::size_t next_index_ = 0;
  bool in_gap_ = false;
};

}  // namespace whelk
