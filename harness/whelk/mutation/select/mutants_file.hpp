// Reads the files that declare named mutants.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace whelk {

struct NamedMutant {
  std::string name{};
  std::string why{};
  // Relative to the project root, inside it, and free of links.
  std::filesystem::path file{};
  // Empty for the whole file.
  std::string function{};
  std::string find{};
  std::string replace{};
  std::vector<std::string> killed_by{};
  // Where it is declared, as FILE:LINE.
  std::string origin{};
};

// Why `name` cannot name a mutant, as in "is empty". Empty if it can.
std::string FaultOfMutantName(const std::string& name);

// The mutants of one or more `files`, in order: at least one. Throws an Error that gives the file,
// the line and the cause. `root` is free of links.
std::vector<NamedMutant> ReadMutants(std::span<const std::filesystem::path> files,
                                     const std::filesystem::path& root);

}  // namespace whelk
