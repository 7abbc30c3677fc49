#include <algorithm>
#include <cctype>
#include <chrono>
#include <vector>

#include <fmt/format.h>

#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace {

constexpr char kReferenceStart = '\1';
constexpr char kReferenceEnd = '\2';
constexpr std::size_t kLongestText = 72;

bool ContinuesName(std::string_view rest) {
  return !rest.empty() &&
         (std::isalnum(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == '_');
}

std::string ThisYear() {
  using std::chrono::days;
  const std::chrono::year_month_day today{floor<days>(std::chrono::system_clock::now())};
  return std::to_string(static_cast<int>(today.year()));
}

}  // namespace

std::string WithReferences(std::string_view text,
                           const std::map<std::string, std::string>& variables) {
  std::string result;
  while (!text.empty()) {
    const std::pair<const std::string, std::string>* best = nullptr;
    for (const auto& variable : variables) {
      const std::string& value = variable.second;
      const bool is_longer = best == nullptr || value.size() > best->second.size();
      if (is_longer && text.starts_with(value) && !ContinuesName(text.substr(value.size())))
        best = &variable;
    }
    if (best != nullptr) {
      result += kReferenceStart + best->first + kReferenceEnd;
    } else {
      // The run's own marks must not turn its text into a reference.
      result += text[0] == kReferenceStart || text[0] == kReferenceEnd ? '\3' : text[0];
    }
    text.remove_prefix(best != nullptr ? best->second.size() : 1);
  }
  return result;
}

bool StartsWithReference(std::string_view text) { return text.starts_with(kReferenceStart); }

std::string QuoteText(std::string_view text) {
  std::string word = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == kReferenceStart) {
      const std::size_t end = text.find(kReferenceEnd, at);
      word += '$';
      word += text.substr(at + 1, end - at - 1);
      at = end;
      continue;
    }
    if (Contains("$`\"\\", text.substr(at, 1))) word += '\\';
    word += text[at];
  }
  return word + '"';
}

bool IsStable(std::string_view text) {
  static const Regex kVaries(
      "[0-9]{4}-[0-9]{2}|[0-9]:[0-9]{2}|[0-9]{5}|line [0-9]|: [0-9]+: |whelk-[[:alnum:]]{6}|" +
      ThisYear());
  std::string plain(text);
  std::erase_if(plain, [](char c) { return c == kReferenceStart || c == kReferenceEnd; });
  return Printable(plain) == plain && plain.find_first_of("\n\r") == std::string::npos &&
         !kVaries.Finds(plain);
}

std::string StableStart(std::string_view line) {
  static const Regex kShellError(": (line )?[0-9]+: ");
  if (kShellError.Finds(std::string(line))) return "";
  // A line of a log often starts with the date and the time.
  while (Contains(line, " ") && !IsStable(line.substr(0, line.find(' '))))
    line.remove_prefix(line.find(' ') + 1);
  std::string_view start;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = line.find(' ', end + 1);
    const std::string_view longer = line.substr(0, end);
    if (!IsStable(longer) || longer.size() > (start.empty() ? 2 : 1) * kLongestText) break;
    start = longer;
  }
  return std::string(Trim(start));
}

std::string TitleText(std::string_view text) {
  std::string title = Printable(ReplaceAll(ReplaceAll(text, "\1", ""), "\2", ""));
  std::ranges::replace(title, '"', '\'');
  std::ranges::replace(title, '\n', ' ');
  std::erase_if(title, [](char c) { return Contains("$`\\\r", {&c, 1}); });
  return title;
}

std::set<std::string> VariablesIn(const std::string& code) {
  static const Regex kUse(R"(\$\{?[A-Za-z_][A-Za-z0-9_]*|[A-Za-z_][A-Za-z0-9_]*=)",
                          Regex::kWithRanges);
  std::set<std::string> names;
  for (const auto& [begin, end] : kUse.FindAll(code)) {
    std::string name = code.substr(begin, end - begin);
    std::erase_if(name, [](char c) { return c == '$' || c == '{' || c == '='; });
    names.insert(name);
  }
  return names;
}

std::string IndentCode(std::string_view code, std::string_view indent) {
  const std::vector<std::string> lines = Lines(code);
  const bool is_fragile = std::ranges::any_of(lines, [](const std::string& line) {
    const bool is_comment = Trim(line).starts_with('#');
    return !is_comment && (Contains(line, "<<") || std::ranges::count(line, '"') % 2 == 1 ||
                           std::ranges::count(line, '\'') % 2 == 1);
  });
  if (is_fragile) return fmt::format("{}{}\n", indent, code);
  std::string indented;
  for (const std::string& line : lines)
    indented += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
  return indented;
}

}  // namespace whelk::suggest
