// What a test's shell would run under the name of a tool, and so whether a stub sees its calls.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace whelk::bats {

struct ToolLookup {
  std::string tool{};
  // The shell's PATH and directory.
  std::string path{};
  std::filesystem::path directory{};
  // The shell function of that name, as `declare -f` prints it. Empty if there is none.
  std::string function{};

  // The first program of that name on PATH that is no stub.
  std::optional<std::filesystem::path> FindRealProgram() const;

  // Why a call would miss the tool's stub, and what to do. Nothing if it would not.
  std::optional<std::string> WhyStubIsBypassed() const;

  // Whether PATH is back to a value from before the first stub, as after `local PATH`.
  bool PathWasRestored(const std::filesystem::path& stub_directory) const;
};

}  // namespace whelk::bats
