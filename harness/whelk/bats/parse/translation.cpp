#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/parse/checked_variables.hpp>
#include <whelk/bats/parse/test_file.hpp>
#include <whelk/bats/parse/translation.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// Returns the items whose `offset` is in the span. They must be sorted by that offset.
template <typename Item>
std::span<const Item> ItemsIn(Span span, const std::vector<Item>& items,
                              std::size_t Item::* offset = &Item::begin) {
  return {std::ranges::lower_bound(items, span.begin, {}, offset),
          std::ranges::lower_bound(items, span.end, {}, offset)};
}

// Returns code that runs `command` only if the previous status is not 0. The command must return
// that status. It is the first of an and-list, so it does not trigger errexit.
std::string AfterFailure(const std::string& command, Dialect dialect) {
  return dialect == Dialect::kPosix
             ? fmt::format("; case $? in (0) ;; (*) {} && : ;; esac", command)
             : fmt::format(R"(; case $? in (0) ;; (*) {} "$_" && : "$_" ;; esac)", command);
}

// Returns the offset after the brace or parenthesis that opens the body of a function. A test, a
// function with another kind of body and one with an unusual name have none.
std::optional<std::size_t> BodyOfFunction(std::string_view text,
                                          const Outline::Function& function) {
  const auto is_plain = [](char c) { return IsWordCharacter(c) || c == '-' || c == '.'; };
  if (!std::ranges::all_of(function.name, is_plain) ||
      !text.substr(function.begin).starts_with(function.name))
    return std::nullopt;
  std::size_t at = function.begin + function.name.size();
  for (const std::string_view expected : {"(", ")", "{("}) {
    at = text.find_first_not_of(" \t\n", at);
    if (at == std::string_view::npos || !Contains(expected, text.substr(at, 1)))
      return std::nullopt;
    ++at;
  }
  return at;
}

// Returns code that hands a call of the function to whelk_fault, and otherwise keeps the status.
std::string FaultDiversion(const std::string& name) {
  return fmt::format(
      " case $?:${{BATS__IN_FUNCTIONS-}}:${{BATS__FAULTED-}} in (0::) ;; "
      "(*/{0}/*:*) bats__keep $? && : ;; (*/{0}/*) bats__call_with_faults {0} \"$@\"; return ;; "
      "(*) bats__keep $? && : ;; esac; ",
      name);
}

}  // namespace

std::string TestFunction(std::size_t block, const std::string& name, Dialect dialect) {
  const bool portable = std::ranges::all_of(name, IsWordCharacter);
  return dialect == Dialect::kBash || portable ? name : fmt::format("bats__test_{}", block);
}

Translator::Translator(const TestFile& file, const Translation& translation,
                       std::optional<std::size_t> running, bool announce)
    : file_(file), translation_(translation), running_(running), announce_(announce) {}

// Assigning LINENO is much quicker than reading many newlines, but bash keeps the value only if it
// is assigned in the redirection of a group.
void Translator::SkipToLine(std::size_t line) {
  constexpr std::size_t kLongGap = 500;
  if (posix() || line - line_ < kLongGap) {
    code_.append(line - line_, '\n');
  } else {
    code_ += fmt::format("{{ :; }} 2>&$((LINENO={},2))\n", line - 1);
  }
  line_ = line;
}

void Translator::AddAnnouncement(std::size_t block) {
  SkipToLine(file_.blocks()[block].line);
  code_ += fmt::format("bats__send test {}\n", block);
  ++line_;
}

void Translator::Add(Span span) {
  if (span.begin == span.end) return;
  SkipToLine(file_.LineAt(span.begin));
  // Edits at the same offset keep this order.
  if (posix()) EditComparisonEnds(span);
  EditUnenforcedChecks(span);
  if (posix()) EditStatementEnds(span);
  if (posix() || !translation_.marker.empty()) EditStatementStarts(span);
  if (posix()) EditComparisonStarts(span);
  EditHeaders(span);
  std::ranges::stable_sort(edits_, {}, &Edit::at);

  std::size_t at = span.begin;
  for (const Edit& edit : std::exchange(edits_, {})) {
    if (edit.at > at) code_.append(file_.text(), at, edit.at - at);
    code_ += edit.text;
    at = std::max(at, edit.at + edit.erased);
  }
  code_.append(file_.text(), at, span.end - at);
  line_ = file_.LineAt(span.end - 1) + 1;
}

std::string Translator::Take() {
  if (mark_variables_.empty()) return std::move(code_);
  std::string list;
  for (const std::string& name : mark_variables_)
    list += fmt::format(" {}:${{{}-}}", translation_.script, name);
  return fmt::format("BATS__MARKS=$BATS__MARKS'{}'; {}", list, code_);
}

void Translator::EditHeaders(Span span) {
  const Outline& outline = file_.outline();
  for (const Outline::Test& test : ItemsIn(span, outline.tests)) {
    const auto index = static_cast<std::size_t>(&test - outline.tests.data());
    const TestHeader& header = test.header;
    std::string code = announce_ ? fmt::format("bats__send test {}; ", index) : "";
    if (running_ == index && !header.literal &&
        header.title.find_first_of("$`\\\"") != std::string::npos) {
      code += fmt::format("bats__expand BATS_TEST_DESCRIPTION {}; ", ShellQuote(header.title));
    }
    const std::string& text = file_.text();
    const bool empty = text[text.find_first_not_of(" \t", test.begin + header.length)] == '}';
    code += TestFunction(index, file_.blocks()[index].name, translation_.dialect);
    edits_.push_back({test.begin, code + (empty ? "() { :; " : "() { "), header.length});
  }
  if (!posix()) return;
  for (const Outline::Function& function : ItemsIn(span, outline.functions)) {
    if (function.name == "bats::on_failure")  // POSIX does not allow this name.
      edits_.push_back({function.begin, "bats__failure_hook", function.name.size()});
    if (const auto body = BodyOfFunction(file_.text(), function))
      edits_.insert(edits_.begin(), {*body, FaultDiversion(function.name)});
  }
}

void Translator::EditUnenforcedChecks(Span span) {
  if (translation_.script != 0) return;  // Under bash, whelk does not read helper files.
  using Check = Outline::UnenforcedCheck;
  for (const Check& check : ItemsIn(span, file_.outline().unenforced_checks, &Check::end)) {
    const std::string report =
        fmt::format("bats__report_unenforced $? {} {}", file_.LineAt(check.begin),
                    check.negation ? "not" : "and");
    edits_.push_back({check.end, AfterFailure(report, translation_.dialect)});
  }
}

// Errexit is off in a teardown, so its statements report their own failures.
void Translator::EditStatementEnds(Span span) {
  const Outline& outline = file_.outline();
  for (const Outline::Statement& statement : ItemsIn(span, outline.statements)) {
    if (statement.triggers_errexit && statement.function &&
        IsOneOf(outline.functions[*statement.function].name,
                {"teardown", "teardown_file", "teardown_suite"})) {
      edits_.push_back({statement.end, AfterFailure("bats__report_ignored $?", Dialect::kPosix)});
    }
  }
}

void Translator::EditStatementStarts(Span span) {
  constexpr std::size_t kLongestText = 500;
  const std::vector<Outline::Statement>& statements = file_.outline().statements;
  for (const Outline::Statement& statement : ItemsIn(span, statements)) {
    if (statement.defines) continue;
    std::string code;
    if (posix()) {
      // This runs no command while the status is 0, so it is quick and `set -x` does not show it.
      const std::string variable = fmt::format("BATS__AT{}_{}", translation_.script,
                                               statement.function ? *statement.function + 1 : 0);
      code = fmt::format(
          "case $?:$(({}=(BATS__STEP+={})+{})) in (0:*) ;; (*) bats__keep $? && : ;; esac; ",
          variable, kMarkStep, &statement - statements.data());
      mark_variables_.insert(variable);
    }
    const std::string_view text =
        std::string_view(file_.text()).substr(statement.begin, statement.end - statement.begin);
    if (!translation_.marker.empty() && (posix() || !Contains(text, "PIPESTATUS"))) {
      // The redirections hide the marker from `set -x`, whose output a test may check.
      code += fmt::format(
          "{{ {} $? {} {} {}{}; }} 2>/dev/null; ", translation_.marker, translation_.script,
          statement.line, ShellQuote(text.substr(0, std::min(text.find('\n'), kLongestText))),
          posix() ? "; } 2>/dev/null && { :" : R"( "$_"; } 2>/dev/null && { : "$_")");
    }
    edits_.push_back({statement.begin, std::move(code)});
  }
}

void Translator::EditComparisonStarts(Span span) {
  for (const Outline::Comparison& comparison : ItemsIn(span, file_.outline().comparisons))
    edits_.push_back({comparison.begin, "{ "});
}

// The values are stored at once, because the function's arguments are gone when the EXIT trap runs.
void Translator::EditComparisonEnds(Span span) {
  for (const Outline::Comparison& comparison : ItemsIn(span, file_.outline().comparisons)) {
    const std::string_view text =
        std::string_view(file_.text()).substr(comparison.begin, comparison.end - comparison.begin);
    // If an alternative follows, a failure is the alternative's and not at this line.
    const std::size_t next = file_.text().find_first_not_of(" \t", comparison.end);
    const std::size_t line =
        file_.text().compare(next, 2, "||") == 0 ? 0 : file_.LineAt(comparison.begin);
    edits_.push_back(
        {comparison.end, fmt::format(" || {{ bats__store_values $? {}{}; }} 2>/dev/null; }}", line,
                                     ValueWords(text, Dialect::kPosix))});
  }
}

}  // namespace whelk::bats
