#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include <whelk/suggest/search/assertions.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace {

// The virtual clock also runs in real time, so a smaller difference may be chance.
constexpr int kLeastSeconds = 4;
constexpr std::size_t kMostLines = 2000;
constexpr std::size_t kLongestQuotation = 40;

// Returns the start of a line that is in all of `with`, and in none of `without`.
std::string TextOnlyIn(std::initializer_list<std::string_view> with,
                       std::initializer_list<std::string_view> without) {
  std::vector<std::string> lines = Lines(*with.begin());
  lines.resize(std::min(lines.size(), kMostLines));
  // The script's own words say more than the message of an injected fault.
  std::ranges::stable_partition(lines, [](const std::string& line) {
    return !Contains(line, "whelk") && !Contains(line, "injected");
  });
  for (const std::string& line : lines) {
    if (Contains(*without.begin(), line)) continue;
    std::string text = StableStart(line);
    const auto has_text = [&](std::string_view whole) { return Contains(whole, text); };
    if (std::ranges::all_of(with, has_text) && std::ranges::none_of(without, has_text)) return text;
  }
  return "";
}

// Returns a message for a title, without its own quotes or the program's name at its start.
std::string Quotation(std::string text) {
  static const Regex kProgramName("^[[:lower:]][[:alnum:]_.]*-[[:alnum:]_.-]+: .");
  if (kProgramName.Finds(text)) text.erase(0, text.find(' ') + 1);
  std::erase_if(text, [](char c) { return Contains("'\"`", {&c, 1}); });
  if (text.size() <= kLongestQuotation) return '\'' + text + '\'';
  return '\'' + text.substr(0, text.rfind(' ', kLongestQuotation)) + "...'";
}

std::string FileTitle(const std::string& path) {
  return Contains(path, "/") ? path.substr(path.rfind('/') + 1) : path + " file";
}

std::string DescribeCalls(const std::string& tool, std::ptrdiff_t count) {
  if (count == 0) return "does not call " + tool;
  return count == 1 ? "calls " + tool + " once" : fmt::format("calls {} {} times", tool, count);
}

class Comparison {
 public:
  Comparison(const Observation& first, const Observation& second, const Observation& mutated,
             const Style& style)
      : first_(first), second_(second), mutated_(mutated), style_(style) {}

  std::optional<Assertion> Status() const {
    if (first_.status == mutated_.status) return std::nullopt;
    return StatusAssertion(first_.status, style_);
  }

  std::optional<Assertion> Prints() const {
    const std::string text = TextOnlyIn({first_.output, second_.output}, {mutated_.output});
    if (text.empty()) return std::nullopt;
    const std::string word = QuoteText(text);
    const std::string behaviour =
        text.starts_with('+') ? "traces its commands" : "prints " + Quotation(text);
    if (text == first_.output && text == second_.output)
      return Assertion{OutputIs(text), behaviour};
    const bool is_line = Contains('\n' + first_.output + '\n', '\n' + text + '\n');
    // assert_line takes a number or a dash for an option.
    if (style_.assert_line && is_line && text[0] != '-' && !ParseNumber<int>(text))
      return Assertion{"assert_line " + word, behaviour};
    if (style_.bash) return Assertion{fmt::format("[[ $output == *{}* ]]", word), behaviour};
    return Assertion{R"(printf '%s\n' "$output" | )" + Grep("-Fq", text), behaviour};
  }

  std::optional<Assertion> DoesNotPrint() const {
    if (first_.output.empty() && second_.output.empty() && !mutated_.output.empty())
      return Assertion{OutputIs(""), mutated_.output.starts_with('+')
                                         ? "does not trace its commands"
                                         : "prints nothing"};
    const std::string text = TextOnlyIn({mutated_.output}, {first_.output, second_.output});
    if (text.empty()) return std::nullopt;
    const std::string word = QuoteText(text);
    return Assertion{style_.bash ? fmt::format("[[ $output != *{}* ]]", word)
                                 : fmt::format(R"([ "${{output#*{}}}" = "$output" ])", word),
                     text.starts_with('+') ? "does not trace its commands"
                                           : "does not print " + Quotation(text)};
  }

  std::optional<Assertion> Creates() const {
    for (const auto& [path, content] : first_.files) {
      if (second_.files.contains(path) && !mutated_.files.contains(path))
        return Assertion{fmt::format("[ -e {} ]", QuoteText(path)), "leaves " + FileTitle(path)};
    }
    return std::nullopt;
  }

  std::optional<Assertion> DoesNotCreate() const {
    for (const auto& [path, content] : mutated_.files) {
      if (!first_.files.contains(path) && !second_.files.contains(path) && !HasRandomName(path))
        return Assertion{fmt::format("[ ! -e {} ]", QuoteText(path)),
                         "leaves no " + FileTitle(path)};
    }
    return std::nullopt;
  }

  std::optional<Assertion> Writes() const { return FileText(/*present=*/true); }
  std::optional<Assertion> DoesNotWrite() const { return FileText(/*present=*/false); }

  std::optional<Assertion> Calls() const {
    for (const std::string& line : Lines(first_.calls + '\n' + mutated_.calls)) {
      const std::string tool = line.substr(0, line.find(' '));
      const auto calls = first_.CallsOf(tool);
      const bool differs = calls == second_.CallsOf(tool) && calls != mutated_.CallsOf(tool);
      if (tool.empty() || !IsStable(tool) || !differs) continue;
      return Assertion{fmt::format(R"sh([ "$(whelk_calls {} | {})" -eq {} ])sh", ShellQuote(tool),
                                   style_.Real("wc -l"), calls),
                       DescribeCalls(tool, calls)};
    }
    const std::string text = TextOnlyIn({first_.calls, second_.calls}, {mutated_.calls});
    if (text.empty()) return std::nullopt;
    return Assertion{"whelk_calls | " + Grep("-F", text), "calls " + Quotation(text)};
  }

  std::optional<Assertion> Time() const {
    if (std::abs(first_.seconds - mutated_.seconds) < kLeastSeconds ||
        std::abs(first_.seconds - second_.seconds) > 1) {
      return std::nullopt;
    }
    const int limit = (first_.seconds + mutated_.seconds) / 2;
    const bool is_quicker = first_.seconds < mutated_.seconds;
    return Assertion{fmt::format("[ $(($({}) - start)) {} {} ]", style_.Real("date +%s"),
                                 is_quicker ? "-le" : "-ge", limit),
                     fmt::format("takes at {} {} seconds", is_quicker ? "most" : "least", limit),
                     /*is_timed=*/true};
  }

 private:
  std::string OutputIs(const std::string& text) const {
    if (style_.assert_output && !text.starts_with('-')) return "assert_output " + QuoteText(text);
    return text.empty() ? R"([ -z "$output" ])"
                        : fmt::format(R"([ "$output" = {} ])", QuoteText(text));
  }

  std::string Grep(std::string_view flags, const std::string& text) const {
    return style_.Real(
        fmt::format("grep {} {}{}", flags, text.starts_with('-') ? "-- " : "", QuoteText(text)));
  }

  // Whether the original has files in the same directory whose names differ from run to run.
  bool HasRandomName(const std::string& path) const {
    return std::ranges::any_of(first_.files, [&](const auto& file) {
      return !second_.files.contains(file.first) && file.first.size() == path.size();
    });
  }

  std::optional<Assertion> FileText(bool present) const {
    for (const auto& [path, first] : first_.files) {
      if (!second_.files.contains(path) || !mutated_.files.contains(path)) continue;
      const std::string& second = second_.files.at(path);
      const std::string& mutated = mutated_.files.at(path);
      if (first == mutated || Contains(first + mutated, std::string_view("\0", 1))) continue;
      const std::string text =
          present ? TextOnlyIn({first, second}, {mutated}) : TextOnlyIn({mutated}, {first, second});
      if (text.empty()) continue;
      const std::string place = Quotation(text) + " to " + FileTitle(path);
      if (present) return Assertion{Grep("-Fq", text) + ' ' + QuoteText(path), "writes " + place};
      return Assertion{
          fmt::format(R"sh([ "$({} {})" -eq 0 ])sh", Grep("-Fc", text), QuoteText(path)),
          "does not write " + place};
    }
    return std::nullopt;
  }

  const Observation& first_;
  const Observation& second_;
  const Observation& mutated_;
  const Style& style_;
};

}  // namespace

std::string Style::Real(const std::string& command) const {
  return command.starts_with(broken_tool + ' ') ? "command -p " + command : command;
}

Assertion StatusAssertion(int status, const Style& style) {
  if (status != 0)
    return {fmt::format(R"([ "$status" -eq {} ])", status), fmt::format("returns {}", status)};
  return {style.assert_success ? "assert_success" : R"([ "$status" -eq 0 ])", "succeeds"};
}

std::optional<Assertion> Distinguish(TwoRuns original, TwoRuns mutated, const Style& style) {
  if (original.first->status != original.second->status) return std::nullopt;
  const Comparison comparison(*original.first, *original.second, *mutated.first, style);
  const Comparison repeated(*original.first, *original.second, *mutated.second, style);
  // What the code does says more than what it does not do.
  for (const auto find :
       {&Comparison::Status, &Comparison::Prints, &Comparison::Creates, &Comparison::Writes,
        &Comparison::DoesNotPrint, &Comparison::DoesNotCreate, &Comparison::DoesNotWrite,
        &Comparison::Time, &Comparison::Calls}) {
    std::optional<Assertion> assertion = (comparison.*find)();
    if (assertion && assertion->code == (repeated.*find)().value_or(Assertion{}).code)
      return assertion;
  }
  return std::nullopt;
}

}  // namespace whelk::suggest
