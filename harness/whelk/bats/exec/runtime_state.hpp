// The progress of one shell, built from the messages that the shell runtime sends to whelk.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <whelk/bats/exec/stack/call_stack.hpp>
#include <whelk/bats/parse/test_file.hpp>
#include <whelk/bats/stubs/tool_lookup.hpp>

namespace whelk::bats {

struct RuntimeState {
  struct UnenforcedCheck {
    std::size_t line = 0;
    bool negation = false;
    bool operator==(const UnenforcedCheck&) const = default;
  };
  struct Warning {
    std::string text{};
    CallStack stack{};
  };

  // Returns the files of a POSIX shell's marks, by script number.
  std::function<std::vector<const TestFile*>()> scripts;

  // The tests found while gathering. For a `@test`, only `block` is set.
  std::vector<Test> declared;

  // Set when the top-level code has run and setup is about to start.
  std::optional<std::string> title;
  std::optional<std::chrono::seconds> time_limit;
  // Whether setup_file or setup_suite has finished.
  bool ready = false;

  bool tearing_down = false;
  // Whether everything before the teardown succeeded or was skipped.
  bool completed = false;
  std::optional<std::string> skip_reason;
  std::size_t retries = 0;
  // Set if the teardown returned.
  std::optional<int> teardown_status;

  std::optional<CallStack> failure;
  // Each command of the teardown that failed, and any `exit` in the teardown.
  std::vector<CallStack> teardown_failures;
  std::vector<UnenforcedCheck> unenforced_checks;
  std::vector<Warning> warnings;
  // How the shell resolved each stubbed tool when the teardown started.
  std::vector<ToolLookup> lookups;
  // The scripts that `run` started in the system's sh, while the test had another POSIX shell.
  std::vector<std::string> sh_scripts;
  // The output of the last `run`, for --print-output-on-failure.
  std::string last_run;
  // The definition of bats_format_file_line_reference_custom.
  std::string reference_function;

  // The mark and the text of each message of --live that has not been printed yet.
  std::vector<std::pair<std::string, std::string>> live_messages;

  // Applies each complete message in `received` and removes it. A message is its number of fields
  // followed by the fields, each terminated by a NUL.
  void Consume(std::string& received);

  bool passed() const { return completed && teardown_status == 0; }

  // Returns the call stack of the failure to report, or null if none is known.
  const CallStack* FailureCause() const;

 private:
  void Apply(std::span<const std::string> message);
  void ApplyStack(CallStack stack);
  void DeclareCommand(std::span<const std::string> message);

  // The values that belong to the next call stack.
  std::vector<std::string> values_;
};

}  // namespace whelk::bats
