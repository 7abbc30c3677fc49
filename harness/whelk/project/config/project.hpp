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
  // Their key, as FILE:LINE.
  std::string origin{};
};

struct Project {
  // Absolute, and free of links.
  std::filesystem::path root{};
  Patterns mutants{};
  Patterns generate{};
  Patterns tests{};
  std::optional<std::chrono::nanoseconds> min_timeout{};
  // In bytes, for all the processes of a test.
  std::size_t max_memory = std::size_t{2048} << 20;
  // What confined tests may read in the places that are hidden from them. Absolute.
  std::vector<std::filesystem::path> readable{};

  // The project of the nearest whelk.toml, else the working directory with no defaults.
  static Project Current();

  // What the patterns match, relative to the working directory, each pattern's paths sorted.
  // A pattern that matches nothing is an Error that ends in `advice`.
  std::vector<std::filesystem::path> Expand(const Patterns& patterns,
                                            const std::string& advice) const;
};

}  // namespace whelk
