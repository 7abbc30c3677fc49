// Groups the generated findings of a run by source line, in the order in which to review them.
#pragma once

#include <string>
#include <vector>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

struct FindingGroup {
  // The line as FILE:LINE, and its readable text without indentation.
  std::string place{};
  std::string code{};
  // These point into the run.
  std::vector<const MutantResult*> findings{};
};

// Leaves out uncovered code, and the findings that a baseline accepts. Lines with a guard come
// first, and so do the guards of a line. The order is otherwise that of the run.
std::vector<FindingGroup> GroupFindings(const MutationRun& run);

}  // namespace whelk
