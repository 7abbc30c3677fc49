#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <whelk/process/confine/root_layout.hpp>
#include <whelk/sandbox/stubs/bypassing_script.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// The words of one simple command, without their quotes.
struct SimpleCommand {
  std::size_t offset = 0;
  std::vector<std::string> words{};
};

// Splits shell code into commands. This is approximate, since shfmt may not be installed, and errs
// on the side of leaving a command out.
class CommandSplitter {
 public:
  explicit CommandSplitter(std::string_view text) : text_(text) {}

  std::vector<SimpleCommand> Split() && {
    while (at_ < text_.size()) Step();
    EndCommand();
    return std::move(commands_);
  }

 private:
  void Step() {
    const char c = text_[at_++];
    if (c == '\\' && at_ < text_.size()) {
      if (text_[at_++] != '\n') word_ += text_[at_ - 1];
    } else if (c == '$' && text_.substr(at_).starts_with('(')) {
      ++at_;
      word_ += '$';
      EndCommand();
      quoted_outside_.push_back(std::exchange(quoted_, false));
    } else if (c == '"') {
      quoted_ = !quoted_;
    } else if (quoted_) {
      word_ += c;
    } else {
      StepUnquoted(c);
    }
  }

  void StepUnquoted(char c) {
    if (c == '\'') {
      word_ += TakeUntil('\'');
      ++at_;
    } else if (c == '#' && word_.empty()) {
      TakeUntil('\n');
    } else if (IsBlank(c)) {
      EndWord();
    } else if (c == ')' && !quoted_outside_.empty()) {
      EndCommand();
      quoted_ = quoted_outside_.back();
      quoted_outside_.pop_back();
      word_ = "$";
    } else if (c == ')') {
      // The words were a pattern of `case`, or the end of a subshell or of a list of words.
      word_.clear();
      current_ = {};
    } else if (Contains("\n;&|`", std::string_view(&c, 1))) {
      EndCommand();
      if (c == '\n') SkipHereDocument();
    } else {
      word_ += c;
    }
  }

  std::string_view TakeUntil(char end) {
    const std::size_t start = std::min(at_, text_.size());
    at_ = std::min(text_.find(end, start), text_.size());
    return text_.substr(start, at_ - start);
  }

  void SkipHereDocument() {
    if (terminator_.empty()) return;
    while (at_ < text_.size() && Trim(TakeUntil('\n')) != terminator_) ++at_;
    terminator_.clear();
  }

  void EndWord() {
    if (word_.empty()) return;
    if (!current_.words.empty() && IsOneOf(current_.words.back(), "<< <<-")) terminator_ = word_;
    if (word_.starts_with("<<") && !word_.starts_with("<<<"))
      terminator_ = word_.substr(word_.starts_with("<<-") ? 3 : 2);
    if (current_.words.empty())
      current_.offset = std::max<std::size_t>(std::min(at_, text_.size()), 2) - 2;
    current_.words.push_back(std::exchange(word_, {}));
  }

  void EndCommand() {
    EndWord();
    if (!current_.words.empty()) commands_.push_back(std::exchange(current_, {}));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool quoted_ = false;
  std::vector<bool> quoted_outside_;
  std::string terminator_;
  std::string word_;
  SimpleCommand current_;
  std::vector<SimpleCommand> commands_;
};

bool IsAssignment(const std::string& word) {
  return word.find('=') != std::string::npos && word.find('=') < word.find_first_of("/$(");
}

// Returns the word that names the program, or an empty string.
std::string ProgramOf(const SimpleCommand& command) {
  const auto program = std::ranges::find_if(command.words, [](const std::string& word) {
    return !IsAssignment(word) &&
           !IsOneOf(word, "if then else elif while until do ! { ( exec export readonly");
  });
  return program == command.words.end() ? "" : *program;
}

bool IsStandardPath(const std::string& word, const std::string& tool) {
  return std::ranges::any_of(root::kToolDirectories, [&](std::string_view directory) {
    return word == fmt::format("{}/{}", directory, tool);
  });
}

}  // namespace

std::optional<std::string> FindStubBypass(std::string_view name, std::string_view text,
                                          const std::string& tool) {
  if (!Contains(text, tool) || Contains(text, std::string_view("\0", 1))) return std::nullopt;
  std::size_t path_replaced = 0;  // The line, or 0 while PATH is intact.
  for (const SimpleCommand& command : CommandSplitter(text).Split()) {
    const std::string program = ProgramOf(command);
    const auto place = [&] { return fmt::format("{}:{}", name, LineAt(text, command.offset)); };
    if (IsStandardPath(program, tool)) return fmt::format("{} calls it as {}", place(), program);
    if (program == tool && path_replaced > 0)
      return fmt::format("{} calls it after line {} has replaced PATH", place(), path_replaced);
    for (const std::string& word : command.words) {
      if (!word.starts_with("PATH=") || !program.empty()) continue;
      // An assignment that is indented or follows another command may be conditional.
      const std::size_t line = text.rfind('\n', command.offset) + 1;
      const bool certain = text.substr(line).starts_with(command.words.front()) &&
                           IsOneOf(command.words.front(), {"export", "readonly", word});
      path_replaced = 0;
      if (certain && !Contains(word, "$")) path_replaced = LineAt(text, command.offset);
    }
  }
  return std::nullopt;
}

}  // namespace whelk
