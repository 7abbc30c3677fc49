#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/exec/stack/check_values.hpp>
#include <whelk/bats/exec/stack/stack_formatter.hpp>
#include <whelk/process/execute.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// Returns the first line without blanks, because bash changes the spacing when it prints a command.
std::string WithoutSpaces(std::string_view code) {
  std::string compact(code.substr(0, code.find('\n')));
  std::erase_if(compact, IsBlank);
  return compact;
}

// Returns N from the last "FILE: line N: " in bash's output.
std::optional<std::size_t> LineInMessage(std::string_view output, const std::string& file) {
  const std::string lead = file + ": line ";
  const std::size_t at = output.rfind(lead);
  if (at == std::string_view::npos) return std::nullopt;
  output.remove_prefix(at + lead.size());
  return ParseNumber<std::size_t>(output.substr(0, output.find(':')));
}

bool Defines(const std::string& line, const std::string& function) {
  const std::string code = WithoutSpaces(line);
  return code.starts_with(function + "()") || code.starts_with("function" + function);
}

// Returns the index of the line that closes the function at `first`, judged by indentation.
std::size_t ClosingLine(const std::vector<std::string>& lines, std::size_t first) {
  if (Trim(lines[first]).ends_with('}')) return first;
  const std::string closer = lines[first].substr(0, lines[first].find_first_not_of(" \t")) + '}';
  std::size_t last = first;
  while (last + 1 < lines.size() && !lines[last].starts_with(closer)) ++last;
  return last;
}

// Returns the name of the function that contains `line`. It is empty at the top level and in a
// test.
std::string FunctionAround(const std::vector<std::string>& lines, std::size_t line) {
  for (std::size_t first = std::min(line, lines.size()); first-- > 0;) {
    const std::string code = WithoutSpaces(lines[first]);
    const std::string name = code.substr(0, code.find("(){"));
    if (name != code && ClosingLine(lines, first) + 1 >= line) return name;
  }
  return "";
}

}  // namespace

StackFormatter::StackFormatter(const Environment& environment, const TestFile* file,
                               const Test* test, std::string reference_function)
    : environment_(environment),
      file_(file),
      test_(test),
      reference_function_(std::move(reference_function)) {}

std::string StackFormatter::UserFile(const std::string& file) const {
  return file_ != nullptr && file == Lookup(environment_, "BATS_TEST_SOURCE")
             ? file_->path().string()
             : file;
}

const std::vector<std::string>& StackFormatter::LinesOf(const std::string& file) {
  if (file_ != nullptr && UserFile(file) == file_->path()) return file_->lines();
  if (!lines_.contains(file)) {
    const std::filesystem::path start = Lookup(environment_, "BATS_CWD");
    lines_[file] = Lines(ReadExcerpt(start / file, std::size_t{16} << 20));
  }
  return lines_[file];
}

std::size_t StackFormatter::FindLine(const Frame& frame, const std::string& command,
                                     const std::string& output) {
  const std::vector<std::string>& lines = LinesOf(frame.file);
  std::size_t start = frame.line;
  if (frame.precision == Frame::Line::kUnknown) {
    const auto defining = std::ranges::find_if(
        lines, [&](const auto& line) { return Defines(line, frame.function); });
    start = defining == lines.end() ? 0 : static_cast<std::size_t>(defining - lines.begin()) + 1;
    if (test_ != nullptr && test_->block && frame.function == test_->name) start = test_->line;
  }
  if (lines.empty() || start > lines.size()) return frame.line;
  const std::size_t first = start == 0 ? 0 : start - 1;
  const std::size_t last = start == 0 ? lines.size() - 1 : ClosingLine(lines, first);

  std::vector<std::size_t> code;
  std::vector<std::size_t> matches;
  for (std::size_t i = first; i <= last; ++i) {
    const std::string line = WithoutSpaces(lines[i]);
    if (line.empty() || line == "}" || line.starts_with('#')) continue;
    code.push_back(i + 1);
    if (Contains(line, WithoutSpaces(command))) matches.push_back(i + 1);
  }
  if (code.empty()) return first + 1;
  if (frame.precision == Frame::Line::kReturned)
    return matches.empty() ? code.back() : matches.back();
  const std::size_t reported = LineInMessage(output, frame.file).value_or(0);
  if (reported > first && reported <= last + 1 &&
      (matches.empty() || std::ranges::count(matches, reported) > 0))
    return reported;
  return matches.empty() ? first + 1 : matches.front();
}

// For `[[` and `((`, bash 4.4 reports the line of an earlier command.
void StackFormatter::CorrectConditionalLine(Frame& frame, const std::string& command) {
  const bool is_test = command.starts_with("[[");
  if (!is_test && !command.starts_with("((")) return;
  const std::vector<std::string>& lines = LinesOf(frame.file);
  if (frame.line == 0 || frame.line > lines.size()) return;
  const std::string& reported = lines[frame.line - 1];
  if (Contains(reported, is_test ? "]]" : "))") || Contains(reported, command.substr(0, 2)) ||
      Contains(reported, "eval"))
    return;
  const auto found = std::ranges::find_if(
      lines | std::views::drop(frame.line),
      [&](const auto& line) { return Contains(WithoutSpaces(line), WithoutSpaces(command)); });
  if (found != lines.end()) frame.line = static_cast<std::size_t>(found - lines.begin()) + 1;
}

// Corrects the line of the innermost frame. The lines of the other frames are always exact.
void StackFormatter::Resolve(CallStack& stack, const std::string& output) {
  if (stack.frames.empty()) {
    // Some errors unwind the stack before any trap runs, but bash has printed their location.
    const std::string source = Lookup(environment_, "BATS_TEST_SOURCE");
    const std::size_t line =
        LineInMessage(output, source).value_or(test_ != nullptr ? test_->line : 0);
    if (line != 0 && file_ != nullptr)
      stack.frames.push_back({FunctionAround(file_->lines(), line), source, line});
    return;
  }
  Frame& frame = stack.frames.front();
  // If a function starts with a loop whose redirection fails, bash still reports the runtime's call
  // as the current command.
  if (frame.precision == Frame::Line::kExact &&
      IsOneOf(stack.command, {R"("$@")", R"(setup "$@")"}) &&
      !Contains(Code(frame.file, frame.line), stack.command)) {
    frame.precision = Frame::Line::kUnknown;
  }
  if (frame.precision == Frame::Line::kExact) return CorrectConditionalLine(frame, stack.command);
  const bool returned = frame.precision == Frame::Line::kReturned;
  if (returned && stack.command.starts_with("return") &&
      Contains(Code(frame.file, frame.line), "return"))
    return;
  frame.line = FindLine(frame, stack.command, output);
  // A last command without `!` or `&&` would have triggered ERR itself. So the failed command is
  // the caller's, and merely has the same text.
  const std::string code = Code(frame.file, frame.line);
  if (returned && stack.frames.size() > 1 && !Contains(code, "!") && !Contains(code, "&&"))
    stack.frames.erase(stack.frames.begin());
}

std::string StackFormatter::Reference(const std::string& file, std::size_t line) const {
  const std::string start = Lookup(environment_, "BATS_CWD") + '/';
  std::string name = UserFile(file);
  if (name.starts_with(start)) name.erase(0, start.size());

  const std::string format = Lookup(environment_, "BATS_LINE_REFERENCE_FORMAT");
  if (format == "colon") return fmt::format("{}:{}", name, line);
  if (format == "uri") {
    return fmt::format("file://{}:{}",
                       (std::filesystem::path(start) / name).lexically_normal().string(), line);
  }
  if (format == "custom" && !reference_function_.empty()) {
    const Command format_it{{Bash(), RuntimeDirectory() + "/reference.bash", reference_function_,
                             name, std::to_string(line)},
                            environment_};
    return Execute(format_it).out;
  }
  return fmt::format("{}, line {}", name, line);
}

std::string StackFormatter::Code(const std::string& file, std::size_t line) {
  const std::vector<std::string>& lines = LinesOf(file);
  return line >= 1 && line <= lines.size() ? std::string(Trim(lines[line - 1])) : "";
}

std::string StackFormatter::Quote(const std::string& code) const {
  return Lookup(environment_, "BATS_BEGIN_CODE_QUOTE") + code +
         Lookup(environment_, "BATS_END_CODE_QUOTE");
}

std::vector<std::string> StackFormatter::Trace(const CallStack& stack) const {
  std::vector<std::string> trace;
  for (const Frame& frame : stack.frames) {
    const bool last = &frame == &stack.frames.back();
    const bool unnamed = frame.function.empty() ||
                         (test_ != nullptr && frame.function == test_->name) ||
                         (last && frame.function == "source");
    trace.push_back(fmt::format("{}{}in {}file {}{}", trace.empty() ? '(' : ' ',
                                unnamed ? "" : "from function " + Quote(frame.function) + ' ',
                                last ? "test " : "", Reference(frame.file, frame.line),
                                last ? ')' : ','));
  }
  return trace;
}

std::vector<std::string> StackFormatter::Failure(CallStack stack, const std::string& output) {
  Resolve(stack, output);
  std::vector<std::string> lines = Trace(stack);
  if (lines.empty()) return lines;
  const Frame& frame = stack.frames.back();
  lines.push_back(fmt::format("  {} failed{}{}", Quote(Code(frame.file, frame.line)),
                              stack.status > 1 ? fmt::format(" with status {}", stack.status) : "",
                              stack.suffix));
  const Frame& inner = stack.frames.front();
  if (inner.precision == Frame::Line::kReturned)
    KeepGlobalValues(stack.values, LinesOf(inner.file));
  for (const std::string& value : stack.values) lines.push_back("  " + FormatValue(value));
  return lines;
}

std::vector<std::string> StackFormatter::OutputLines(const std::string& output) const {
  const std::string source = Lookup(environment_, "BATS_TEST_SOURCE");
  return Lines(source.empty() ? output : ReplaceAll(output, source, UserFile(source)));
}

}  // namespace whelk::bats
