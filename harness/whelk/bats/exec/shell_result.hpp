// Builds the test report and the warnings for a shell that has exited.
#pragma once

#include <string>
#include <vector>

#include <whelk/bats/exec/shell_process.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

struct ShellResult {
  // The caller fills in the number, title and duration.
  TestReport report;
  std::vector<std::string> warnings;
};

// `file` is null for the suite's hooks, and `test` is null for any hook.
ShellResult InterpretShell(const ShellProcess& process, const Options& options,
                           const TestFile* file, const Test* test);

}  // namespace whelk::bats
