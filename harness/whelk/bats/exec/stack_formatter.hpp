// Words a call stack as bats does.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <whelk/bats/exec/call_stack.hpp>
#include <whelk/bats/parse/test_file.hpp>
#include <whelk/process/command.hpp>

namespace whelk::bats {

class StackFormatter {
 public:
  // `environment` is the shell's, for its BATS_ settings. `file` and `test` may be null.
  StackFormatter(const Environment& environment, const TestFile* file, const Test* test,
                 std::string reference_function);

  // "(from function `f' in file a.bash, line 6," and so on.
  std::vector<std::string> Trace(const CallStack& stack) const;

  // The trace, and then "  `command' failed". `output` may tell a line that bash did not.
  std::vector<std::string> Failure(CallStack stack, const std::string& output);

  // "a.bats, line 4", and that line's text. The file that the shell read stands for the user's.
  std::string Reference(const std::string& file, std::size_t line) const;
  std::string Code(const std::string& file, std::size_t line);

  std::string Quote(const std::string& code) const;

  // The shell's output as lines, in which errors name the user's file.
  std::vector<std::string> OutputLines(const std::string& output) const;

 private:
  std::string UserFile(const std::string& file) const;
  const std::vector<std::string>& LinesOf(const std::string& file);
  void Resolve(CallStack& stack, const std::string& output);
  void CorrectConditionalLine(Frame& frame, const std::string& command);
  std::size_t FindLine(const Frame& frame, const std::string& command, const std::string& output);

  const Environment& environment_;
  const TestFile* file_;
  const Test* test_;
  std::string reference_function_;
  std::map<std::string, std::vector<std::string>> lines_;
};

}  // namespace whelk::bats
