// The project root, and the defaults in its whelk.toml.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whelk {

// Path patterns from whelk.toml. They are expanded only when the command line gives no paths.
struct Patterns {
  std::vector<std::string> globs{};
  // The location of the key that lists the patterns, as FILE:LINE.
  std::string origin{};
};

struct Project {
  // Absolute, and free of symlinks.
  std::filesystem::path root{};
  Patterns mutants{};
  Patterns generate{};
  Patterns tests{};
  // The terms of `operators`, and the location of that key as FILE:LINE.
  std::vector<std::string> operators{};
  std::string operators_origin{};
  // The baseline of known survivors, relative to the working directory. It is empty if not set.
  std::filesystem::path baseline{};
  // Commands that each count as one test, and start in the root.
  std::vector<std::string> test_commands{};
  std::optional<std::chrono::nanoseconds> min_timeout{};
  // The limit in bytes for all processes of one test.
  std::size_t max_memory = std::size_t{2048} << 20;
  // The absolute paths that confined tests may read inside directories that are otherwise hidden.
  std::vector<std::filesystem::path> readable{};

  // Returns the project of the nearest whelk.toml, or else the working directory with no defaults.
  static Project Current();

  // Returns the matching paths relative to the working directory, sorted within each pattern. If a
  // pattern matches nothing, throws an Error that ends in `advice`.
  std::vector<std::filesystem::path> Expand(const Patterns& patterns,
                                            const std::string& advice) const;
};

}  // namespace whelk
