// What the shell runtime has said over its channel.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/exec/call_stack.hpp>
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

  // While gathering. A `@test` has only its block.
  std::vector<Test> declared;

  // Set once the top-level code has run, and setup is next.
  std::optional<std::string> title;
  std::optional<std::chrono::seconds> time_limit;
  // setup_file or setup_suite has finished.
  bool ready = false;

  bool tearing_down = false;
  // All before the teardown went well, or was skipped.
  bool completed = false;
  std::optional<std::string> skip_reason;
  std::size_t retries = 0;
  // Set if the teardown returned.
  std::optional<int> teardown_status;

  std::optional<CallStack> failure;
  // Each command of the teardown that failed, and any exit from it.
  std::vector<CallStack> teardown_failures;
  std::vector<UnenforcedCheck> unenforced_checks;
  std::vector<Warning> warnings;
  // For each stubbed tool, as the teardown starts.
  std::vector<ToolLookup> lookups;
  // For --print-output-on-failure.
  std::string last_run;
  // The definition of bats_format_file_line_reference_custom.
  std::string reference_function;

  // Takes in each whole message of `received`, and leaves the rest there. A message is its number
  // of fields and then the fields, each ended by a NUL.
  void Consume(std::string& received);

  bool passed() const { return completed && teardown_status == 0; }

  // Where it failed, if that is known.
  const CallStack* FailureCause() const;

 private:
  void Apply(std::span<const std::string> message);
  void ApplyStack(CallStack stack);
};

}  // namespace whelk::bats
