// Formats a CallStack as bats does, and corrects the line numbers that bash reports wrongly.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <whelk/bats/exec/stack/call_stack.hpp>
#include <whelk/bats/parse/test_file.hpp>
#include <whelk/support/environment.hpp>

namespace whelk::bats {

class StackFormatter {
 public:
  // `environment` is that of the shell, and supplies the BATS_ settings. `file` and `test` may be
  // null.
  StackFormatter(const Environment& environment, const TestFile* file, const Test* test,
                 std::string reference_function);

  // Returns lines such as "(from function `f' in file a.bash, line 6,".
  std::vector<std::string> Trace(const CallStack& stack) const;

  // Returns the trace followed by "  `command' failed". If the stack lacks a line number, it is
  // taken from bash's error message in `output`.
  std::vector<std::string> Failure(CallStack stack, const std::string& output);

  // Maps the generated file that the shell ran back to the user's file.
  std::string UserFile(const std::string& file) const;

  // These return a reference such as "a.bats, line 4", and the text of that line.
  std::string Reference(const std::string& file, std::size_t line) const;
  std::string Code(const std::string& file, std::size_t line);

  std::string Quote(const std::string& code) const;

  // Splits the shell's output into lines, and replaces the generated file's name with the user's.
  std::vector<std::string> OutputLines(const std::string& output) const;

 private:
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
