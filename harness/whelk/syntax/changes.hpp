// The small breaks that can be made in a shell script.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

struct Change {
  // FILE:OPERATOR:HASH. It stays the same when other lines are added, removed or moved.
  std::string id{};
  // Such as "negate-condition".
  std::string operator_name{};
  // A few words for a person, such as "drop `|| return 1`".
  std::string description{};
  // `replacement` goes in place of the bytes from `begin` up to `end`.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement{};
  // Where the innermost statement begins that must start for the change to have any effect.
  std::size_t statement = 0;
  // The reason that a `# whelk: ignore REASON` gives.
  std::optional<std::string> ignored{};
};

// In the order of the source. Each leaves a script that parses, and no two leave the same one.
// `file` is relative to the project root. Throws an Error that gives the file and the line.
std::vector<Change> ListChanges(std::string_view source, const std::filesystem::path& file);

// The FILE of a change's id, or nothing if `id` has another form.
std::optional<std::filesystem::path> FileOfChange(std::string_view id);

}  // namespace whelk
