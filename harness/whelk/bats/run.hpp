// A whole `whelk run`: gathers, chooses, runs and sums up.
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
  // Called, in place of running anything, if the tests are only to be counted.
  std::function<void(std::size_t)> on_count{};
  std::vector<RunListener*> listeners{};
  // Whole lines for stderr.
  std::function<void(const std::string&)> on_notice{};
};

// Returns whether the run counts as a success. An Error is worded as bats words it.
bool Run(const RunRequest& request);

}  // namespace whelk::bats
