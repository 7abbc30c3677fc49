// Finds what a mutated statement depends on: the tools that it calls, and those that produce the
// values and files which it reads.
#pragma once

#include <string>
#include <vector>

#include <whelk/mutation/select/mutant_selection.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk::suggest {

struct ToolCall {
  std::string tool{};
  bool under_timeout = false;
  // Whether the statement only searches for the tool, as `command -v` does.
  bool is_search = false;
};

// A check such as `-f "$file"`.
struct FileCheck {
  std::string flag{};
  std::string word{};
};

struct CodeInputs {
  // The innermost function around the statement. At the top level it has no name.
  FunctionDefinition function{};
  // The calls of the statement itself come first.
  std::vector<ToolCall> calls{};
  // Every tool that the script calls.
  std::vector<std::string> tools{};

  // The rest describes the checks that the mutant depends on, if there are any.
  std::size_t checks_begin = 0;
  std::size_t checks_end = 0;
  std::vector<FileCheck> files{};
  std::vector<std::string> environment_variables{};
  bool reads_arguments = false;
  // Whether a check names such a variable or an argument, rather than a value derived from one.
  bool reads_directly = false;
  // The constants that values are compared with.
  std::vector<std::string> constants{};
};

CodeInputs FindInputs(const Candidate& candidate);

}  // namespace whelk::suggest
