// Standard output for results, and a line of progress on standard error.
#pragma once

#include <unistd.h>

#include <string>
#include <string_view>

#include <whelk/report/github.hpp>

namespace whelk {

enum class Colour { kRed = 31, kGreen = 32, kYellow = 33 };

class Console {
 public:
  explicit Console(int out = STDOUT_FILENO, int err = STDERR_FILENO,
                   bool on_github = InGithubActions());
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { Progress({}); }

  // Writes at once. Throws an Error if it cannot, so that a lost result never looks like a pass.
  void Print(std::string_view text);

  // As Print, for whole lines that quote the user's text: GitHub finds no workflow command in them.
  void PrintProse(std::string_view text);

  // Whole lines for standard error, of which the same holds.
  void Notice(std::string_view text);

  // Replaces the line of progress, which is shown only on a terminal. Print clears it.
  void Progress(std::string_view line);

  // Paints even what goes to a pipe, such as the log of a CI job. NO_COLOR still holds.
  void ForceColour();

  // In colour on a terminal, unless NO_COLOR is set.
  std::string Paint(Colour colour, std::string_view text) const;

 private:
  std::string Defused(std::string_view text) const;

  int out_;
  int err_;
  bool on_github_;
  bool colour_ = false;
  bool live_ = false;
  bool progress_shown_ = false;
};

}  // namespace whelk
