#include <algorithm>
#include <cstdint>
#include <optional>

#include <whelk/bats/exec/stack/mark_stack.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// The statement that last started in one function, or at the top level of one file.
struct Mark {
  const TestFile* file = nullptr;
  const Outline::Statement* statement = nullptr;
  std::uint64_t step = 0;
  // The function's name in the shell, and in a report. Both are empty at the top level.
  std::string function{};
  std::string shown_function{};
};

std::uint64_t StepOf(std::string_view mark) {
  return ParseNumber<std::uint64_t>(mark).value_or(0) / kMarkStep;
}

std::optional<Mark> ReadMark(std::string_view text, const TestFile& file) {
  const auto value = ParseNumber<std::uint64_t>(text);
  const Outline& outline = file.outline();
  if (!value || *value % kMarkStep >= outline.statements.size()) return std::nullopt;
  Mark mark{&file, &outline.statements[*value % kMarkStep], StepOf(text)};
  if (const auto index = mark.statement->function) {
    const Outline::Function& function = outline.functions[*index];
    mark.function = mark.shown_function = function.name;
    if (const auto test = function.test) {
      mark.shown_function = file.blocks()[*test].name;
      mark.function = TestFunction(*test, mark.shown_function, Dialect::kPosix);
    }
  }
  return mark;
}

// Each item of the list is SCRIPT:VALUE. Returns the marks from the oldest to the newest.
std::vector<Mark> ReadMarks(std::string_view list, std::span<const TestFile* const> scripts) {
  std::vector<Mark> marks;
  for (const std::string& item : Split(list, ' ')) {
    const std::size_t colon = item.find(':');
    const auto script = ParseNumber<std::size_t>(item.substr(0, colon));
    if (!script || *script >= scripts.size() || scripts[*script] == nullptr) continue;
    if (auto mark = ReadMark(item.substr(colon + 1), *scripts[*script]))
      marks.push_back(std::move(*mark));
  }
  std::ranges::sort(marks, {}, &Mark::step);
  return marks;
}

// Returns the mark of `function` if it has run since `step`.
const Mark* FindCall(const std::vector<Mark>& marks, std::string_view function,
                     std::uint64_t step) {
  const auto found = std::ranges::find_if(
      marks, [&](const Mark& mark) { return mark.step > step && mark.function == function; });
  return found == marks.end() ? nullptr : &*found;
}

// Returns the mark of the outermost code. At the top level, that is in the first script that ran.
const Mark* FindEntry(const std::vector<Mark>& marks, const std::string& function,
                      std::uint64_t step, std::span<const TestFile* const> scripts) {
  if (!function.empty()) return FindCall(marks, function, step);
  for (const TestFile* script : scripts) {
    for (const Mark& mark : marks) {
      if (mark.file == script && mark.function.empty() && mark.step > step) return &mark;
    }
  }
  return nullptr;
}

const Mark* FindCallee(const std::vector<Mark>& marks, const Mark& caller) {
  const std::string& command = caller.statement->command;
  if (command.empty()) return nullptr;
  if (!IsOneOf(command, "load bats_load_safe bats_load_library bats_load_library_safe"))
    return FindCall(marks, command, caller.step);
  // Files that have finished loading have older marks than the file that failed.
  const auto found = std::find_if(marks.rbegin(), marks.rend(), [&](const Mark& mark) {
    return mark.step > caller.step && mark.function.empty();
  });
  return found == marks.rend() ? nullptr : &*found;
}

}  // namespace

CallStack StackFromMarks(std::span<const std::string> fields, std::vector<std::string> values,
                         std::span<const TestFile* const> scripts) {
  CallStack stack{
      .kind = fields[0] == "warning" ? CallStack::Kind::kWarning : CallStack::Kind::kError,
      .status = ParseNumber<int>(fields[1]).value_or(1),
      .suffix = fields[3],
      .entry = fields[4]};
  const std::vector<Mark> marks = ReadMarks(fields[2], scripts);
  const Mark* innermost = nullptr;
  for (const Mark* mark = FindEntry(marks, fields[4], StepOf(fields[5]), scripts); mark != nullptr;
       mark = FindCallee(marks, *mark)) {
    stack.frames.insert(stack.frames.begin(),
                        {mark->function.empty() ? "source" : mark->shown_function,
                         mark->file->path(), mark->file->LineAt(mark->statement->last_pipeline)});
    innermost = mark;
  }
  if (innermost == nullptr) return stack;
  const Outline::Statement& statement = *innermost->statement;
  stack.command = innermost->file->text().substr(statement.begin, statement.end - statement.begin);
  // The last field is the step of the last false comparison, plus its line or 0.
  if (StepOf(fields[6]) != innermost->step) return stack;
  stack.values = std::move(values);
  if (const std::size_t line = ParseNumber<std::uint64_t>(fields[6]).value_or(0) % kMarkStep;
      line != 0)
    stack.frames.front().line = line;
  return stack;
}

std::size_t LineOfMark(const std::string& mark, const TestFile& file) {
  const std::optional<Mark> found = ReadMark(mark, file);
  return found ? found->statement->line : 0;
}

}  // namespace whelk::bats
