// Searches for a fault that tells a mutant from the original under a suite of any kind. whelk
// cannot edit such a test, so it injects the fault and observes the result inside the script.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/mutation/select/mutant_selection.hpp>

namespace whelk::suggest {

// Returns a sentence such as "when mkdir fails, archive returns 4, and the mutant returns 5".
std::optional<std::string> SearchForFault(const Candidate& candidate, std::size_t test,
                                          TestExecutor& executor, std::size_t worker);

}  // namespace whelk::suggest
