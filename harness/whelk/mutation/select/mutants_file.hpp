// Reads the TOML files that declare named mutants.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace whelk {

struct NamedMutant {
  std::string name{};
  std::string why{};
  // The path is relative to the project root, inside the project, and free of symlinks.
  std::filesystem::path file{};
  // The function in which to look for `find`. If it is empty, the whole file is searched.
  std::string function{};
  std::string find{};
  std::string replace{};
  std::vector<std::string> killed_by{};
  // Where the mutant is declared, as FILE:LINE.
  std::string origin{};
};

// If `name` cannot name a mutant, returns the reason, such as "is empty".
std::optional<std::string> CheckMutantName(const std::string& name);

// Returns the mutants of `files`, in order. Throws an Error with the file, the line and the cause
// if a file is invalid, or if there is no mutant. `root` must be free of symlinks.
std::vector<NamedMutant> ReadMutants(std::span<const std::filesystem::path> files,
                                     const std::filesystem::path& root);

}  // namespace whelk
