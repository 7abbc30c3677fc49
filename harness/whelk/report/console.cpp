#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/report/console.hpp>
#include <whelk/support/fd.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

Console::Console(int out, int err, bool on_github) : out_(out), err_(err), on_github_(on_github) {
  const Environment environment = CurrentEnvironment();
  const bool capable = Lookup(environment, "TERM") != "dumb";
  colour_ = capable && ::isatty(out) != 0 && Lookup(environment, "NO_COLOR").empty();
  live_ = capable && ::isatty(err) != 0;
}

void Console::Print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  Progress({});
  if (!WriteAll(out_, text)) throw SystemError("cannot write to standard output");
}

void Console::PrintProse(std::string_view text) { Print(Escaped(text)); }

void Console::Notice(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  Progress({});
  WriteAll(err_, Escaped(Printable(text)));
}

void Console::Progress(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (!live_ || (line.empty() && !progress_shown_)) return;
  progress_shown_ = !line.empty();
  WriteAll(err_, "\r\x1b[K");
  // Wrapping is turned off so that a long line can be cleared later.
  if (!line.empty()) WriteAll(err_, fmt::format("\x1b[?7l{}\x1b[?7h", line));
}

void Console::ForceColour() { colour_ = Lookup(CurrentEnvironment(), "NO_COLOR").empty(); }

std::string Console::Paint(Colour colour, std::string_view text) const {
  if (!colour_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string Console::Escaped(std::string_view text) const {
  return on_github_ ? WithoutWorkflowCommands(text) : std::string(text);
}

}  // namespace whelk
