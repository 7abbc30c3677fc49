// Turns a shell that has ended into a report and warnings.
#pragma once

#include <string>
#include <vector>

#include <whelk/bats/exec/shell_process.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct Verdict {
  // With no number, title or duration.
  TestReport report;
  std::vector<std::string> warnings;
};

// `file` is null for the suite's hooks, and `test` for any hook.
Verdict Judge(const Stage& stage, const Options& options, const TestFile* file, const Test* test);

}  // namespace whelk::bats
