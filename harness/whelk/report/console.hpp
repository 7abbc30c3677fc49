// Writes results to standard output, and notices and a progress line to standard error.
#pragma once

#include <unistd.h>

#include <mutex>
#include <string>
#include <string_view>

#include <whelk/report/github.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

enum class Colour { kRed = 31, kGreen = 32, kYellow = 33 };

// Several threads may print at once.
class Console {
 public:
  explicit Console(int out = STDOUT_FILENO, int err = STDERR_FILENO,
                   bool on_github = InGithubActions());
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { Progress({}); }

  // Writes without buffering. Throws an Error on failure, so that a lost result never looks like a
  // pass.
  void Print(std::string_view text);

  // Like Print, for whole lines that quote the user's text. Anything that GitHub would take for a
  // workflow command is escaped.
  void PrintProse(std::string_view text);

  // Writes whole lines to standard error, escaped in the same way.
  void Notice(std::string_view text);

  // Writes lines from WorkflowCommand to standard error, where GitHub reads them too.
  void PrintWorkflowCommands(std::string_view commands) const { WriteAll(err_, commands); }

  // Replaces the progress line, which is shown only on a terminal. Print clears the line.
  void Progress(std::string_view line);

  // Uses colour even for a pipe, such as the log of a CI job, unless NO_COLOR is set.
  void ForceColour();

  // Returns `text` in colour if the output is a terminal and NO_COLOR is not set.
  std::string Paint(Colour colour, std::string_view text) const;

 private:
  std::string Escaped(std::string_view text) const;

  std::recursive_mutex mutex_;
  int out_;
  int err_;
  bool on_github_;
  bool colour_ = false;
  bool live_ = false;
  bool progress_shown_ = false;
};

}  // namespace whelk
