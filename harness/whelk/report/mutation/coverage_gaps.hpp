// Groups consecutive mutants that no test reaches into line ranges, for the reports.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/report/mutation/position.hpp>

namespace whelk {

// A sequence of mutants that are not covered, with no covered mutant between them.
struct Gap {
  std::filesystem::path file{};
  Position start{};
  // The line on which the last mutant starts.
  std::size_t last_line = 0;
  std::size_t mutants = 0;

  // Returns FILE:LINE or FILE:FIRST-LAST.
  std::string Place() const;
};

// Leaves out the mutants that a baseline accepts.
std::vector<Gap> FindGaps(const MutationRun& run);

}  // namespace whelk
