// Runs the selected .bats tests and their hooks: the suite's hooks around all files, and each
// file's hooks around its tests.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/exec/session.hpp>
#include <whelk/bats/run_log.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct RunTotals {
  // The number of results, including those of failed hooks.
  std::size_t results = 0;
  bool failed = false;
};

// Sends the listeners every event between OnPlan and OnFinish. After an interrupt, it runs the
// teardowns of the tests and hooks that have started, and returns.
RunTotals RunFiles(Session& session, std::span<const SelectedFile> selection,
                   std::vector<RunListener*> listeners, RunLog& log);

std::size_t CountTests(std::span<const SelectedFile> selection);

}  // namespace whelk::bats
