#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/exec/posix_output.hpp>
#include <whelk/bats/parse/bash_features.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// dash prints ": 3: FILE: Syntax error", and busybox ": FILE: line 3: syntax error".
std::optional<std::size_t> SyntaxErrorLine(std::string_view message, const std::string& file) {
  const std::size_t dash = message.find(": " + file + ": Syntax error");
  const std::size_t end = dash != std::string_view::npos ? dash : message.find(": syntax error");
  if (end == std::string_view::npos || !Contains(message, file + ": ") ||
      Contains(message, "bad substitution"))
    return std::nullopt;
  message = message.substr(0, end);
  return ParseNumber<std::size_t>(message.substr(message.rfind(' ') + 1));
}

std::optional<std::string> BashLibraryIn(const CallStack& stack) {
  for (const char* library : {"bats-assert", "bats-support", "bats-file"}) {
    if (std::ranges::any_of(stack.frames, [&](const Frame& frame) {
          return Contains(frame.file, fmt::format("/{}/", library));
        }))
      return fmt::format("The library {} needs bash.", library);
  }
  return std::nullopt;
}

}  // namespace

PosixOutput::PosixOutput(const ShellInfo& shell, const std::string& script,
                         std::vector<TranslatedFiles::Entry> files, std::string output)
    : shell_(shell), files_(std::move(files)), text_(std::move(output)) {
  if (!Contains(text_, script)) return;
  for (const TranslatedFiles::Entry& entry : files_)
    text_ = ReplaceAll(text_, entry.source.native(), entry.file->path().native());
  for (const std::string& line : Lines(text_)) {
    if (Contains(line, script + ": ")) messages_ += line + '\n';
  }
  text_ = ReplaceAll(text_, script + ": ", fmt::format("{}: ", shell.name));
}

void PosixOutput::LocateSyntaxError(CallStack& stack) const {
  if (messages_.empty()) return;
  const std::string last = Lines(messages_).back();
  for (const TranslatedFiles::Entry& entry : files_) {
    const std::vector<std::string>& lines = entry.file->lines();
    const auto reported = SyntaxErrorLine(last, entry.file->path());
    if (!reported || *reported == 0) continue;
    const std::size_t line = std::min(*reported, lines.size());
    std::erase_if(stack.frames,
                  [&](const Frame& frame) { return frame.file == entry.file->path(); });
    stack.frames.insert(stack.frames.begin(), {"source", entry.file->path(), line});
    stack.command = lines[line - 1];
    return;
  }
}

std::vector<std::string> PosixOutput::ExplainNeedForBash(const CallStack& stack) const {
  if (messages_.empty()) return {};
  std::optional<std::string> why = BashLibraryIn(stack);
  if (!why) why = ExplainBashFeature(stack.command, messages_);
  if (!why) return {};
  return {*why, fmt::format("This ran under {}. To run the file under bash, add the comment "
                            "`# whelk shells=bash`.",
                            shell_.name)};
}

}  // namespace whelk::bats
