// Reads the error messages of a POSIX shell, to locate a syntax error and to say what needs bash.
#pragma once

#include <string>
#include <vector>

#include <whelk/bats/exec/stack/call_stack.hpp>
#include <whelk/bats/exec/translated_files.hpp>
#include <whelk/process/shell_table.hpp>

namespace whelk::bats {

class PosixOutput {
 public:
  // `script` is the shell's $0, and `files` are all the translations that it may have sourced.
  PosixOutput(const ShellInfo& shell, const std::string& script,
              std::vector<TranslatedFiles::Entry> files, std::string output);

  // The output, with the shell's name in place of $0 and the user's files in place of translations.
  const std::string& text() const { return text_; }

  // A syntax error ends the shell before the statement's mark is set, so this corrects the stack.
  void LocateSyntaxError(CallStack& stack) const;

  // Returns lines that say what needs bash and what to do, or none. The stack may be empty.
  std::vector<std::string> ExplainNeedForBash(const CallStack& stack) const;

 private:
  const ShellInfo& shell_;
  std::vector<TranslatedFiles::Entry> files_;
  std::string text_;
  // The lines that the shell itself printed.
  std::string messages_;
};

}  // namespace whelk::bats
