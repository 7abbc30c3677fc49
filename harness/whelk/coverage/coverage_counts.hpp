// How often the lines of a file ran.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace whelk {

struct FileCoverage {
  struct Function {
    std::string name;
    // That of its first command, and so one of `lines`, as LCOV requires.
    std::size_t line;
    std::size_t calls;
  };

  // Relative to the project root.
  std::filesystem::path file{};
  // By number, the lines on which a command starts. Each counts the command that ran most.
  std::map<std::size_t, std::size_t> lines{};
  std::vector<Function> functions{};
};

}  // namespace whelk
