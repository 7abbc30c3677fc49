// The parts of the sources that no test reaches.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/report/mutation/position.hpp>

namespace whelk {

// Mutants that are not covered, with no covered one between them.
struct Gap {
  std::filesystem::path file{};
  Position start{};
  // Where the last of them starts.
  std::size_t last_line = 0;
  std::size_t mutants = 0;
};

class CoverageGaps {
 public:
  // Takes every result, in the order of the run.
  void Add(const MutantResult& result);

  const std::vector<Gap>& gaps() const { return gaps_; }

 private:
  std::vector<Gap> gaps_;
  std::size_t next_index_ = 0;
  bool in_gap_ = false;
};

}  // namespace whelk
