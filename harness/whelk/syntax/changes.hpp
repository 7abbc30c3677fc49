// Lists the small source changes from which mutants of a shell script are generated.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/syntax/triggers/trigger_spec.hpp>

namespace whelk {

struct Change {
  // The id has the form FILE:OPERATOR:HASH, and is stable when other lines are added,
  // removed or moved.
  std::string id{};
  // The mutation operator, such as "negate-condition".
  std::string operator_name{};
  // A short description for users, such as "drop `|| return 1`".
  std::string description{};
  // `replacement` replaces the bytes from `begin` up to, but not including, `end`.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement{};
  // The offset of the innermost statement that must start for the change to have any effect.
  std::size_t statement = 0;
  // The reason from a `# whelk: ignore REASON` comment, if one applies.
  std::optional<std::string> ignored{};
  TriggerSpec trigger{};
  // Whether the change is in the operator set `guards`.
  bool guard = false;
};

// Returns the changes in source order. Each change gives a different script that still parses.
// `file` is relative to the project root. Throws an Error with the file and line for invalid input.
// The changes of opt-in operators do not affect the ids of the others.
std::vector<Change> ListChanges(std::string_view source, const std::filesystem::path& file,
                                bool with_opt_in = false);

// Returns the FILE of a change's id, or nothing if `id` has another form.
std::optional<std::filesystem::path> FileOfChange(std::string_view id);

}  // namespace whelk
