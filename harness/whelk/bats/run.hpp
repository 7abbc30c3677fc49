// Performs a whole `whelk run`: finds the tests, filters them, runs them and decides the result.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <whelk/bats/options.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct RunRequest {
  Options options{};
  bool allow_empty = false;
  // If this is set, it receives the number of tests, and no test runs.
  std::function<void(std::size_t)> on_count{};
  std::vector<RunListener*> listeners{};
  // Receives whole lines for standard error.
  std::function<void(const std::string&)> on_notice{};
};

// Returns whether the run succeeded. Errors have the same wording as in bats.
bool Run(const RunRequest& request);

}  // namespace whelk::bats
