// Runs the chosen tests inside their hooks: the suite's around the files', and a file's around its
// tests.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <whelk/bats/exec/gather.hpp>
#include <whelk/bats/run_log.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct RunTotals {
  // Failed hooks count too.
  std::size_t results = 0;
  bool failed = false;
};

// Sends the events between the plan and the finish. After an interrupt it runs the teardowns of
// what has started, and returns.
RunTotals RunFiles(Session& session, std::span<const SelectedFile> selection,
                   std::vector<RunListener*> listeners, RunLog& log);

std::size_t CountTests(std::span<const SelectedFile> selection);

}  // namespace whelk::bats
