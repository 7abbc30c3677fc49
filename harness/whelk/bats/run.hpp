// Performs a whole `whelk run`: finds the tests, filters them, runs them and decides the result.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/options.hpp>
#include <whelk/project/work_tree.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct RunRequest {
  Options options{};
  bool allow_empty = false;
  // Where the results and the opened files of each test are stored between runs. If it is absent,
  // whelk behaves as bats does, and keeps no such history.
  std::optional<std::filesystem::path> cache_home{};
  // If it is set, only the tests that these files can affect run.
  std::optional<PathSet> changed_files{};
  // A further filter.
  std::function<bool(const SelectedFile&, const Test&)> keep = [](auto&, auto&) { return true; };
  // Receives the selected tests, and returns whether to run them.
  std::function<bool(std::span<const SelectedFile>)> on_selected = [](auto) { return true; };
  std::size_t repetitions = 1;
  // Each repetition uses the next seed.
  std::optional<std::uint64_t> shuffle_seed{};
  std::vector<RunListener*> listeners{};
  // Receives whole lines for standard error.
  std::function<void(const std::string&)> on_notice{};
};

// Returns whether the run succeeded. Errors have the same wording as in bats.
bool Run(const RunRequest& request);

}  // namespace whelk::bats
