// The execution counts of a file's lines, functions and branches, which the coverage reports print.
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
    // The line of the function's first command. LCOV requires that it is one of `lines`.
    std::size_t line;
    std::size_t calls;
  };

  struct Branch {
    // The line on which the condition starts. It is one of `lines`.
    std::size_t line;
    std::size_t successes;
    std::size_t failures;
  };

  // The path is relative to the project root.
  std::filesystem::path file{};
  // The count of each line on which a command starts. It is that of the command that ran most
  // often.
  std::map<std::size_t, std::size_t> lines{};
  std::vector<Function> functions{};
  // The conditions, in the order of their lines.
  std::vector<Branch> branches{};
};

}  // namespace whelk
