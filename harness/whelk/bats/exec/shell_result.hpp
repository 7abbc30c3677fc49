// Turns a shell that has ended into a report and warnings.
#pragma once

#include <string>
#include <vector>

#include <whelk/bats/exec/shell_process.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct ShellResult {
  // With no number, title or duration.
  TestReport report;
  std::vector<std::string> warnings;
};

// `file` is null for the suite's hooks, and `test` for any hook.
ShellResult InterpretShell(const ShellProcess& process, const Options& options,
                           const TestFile* file, const Test* test);

}  // namespace whelk::bats
