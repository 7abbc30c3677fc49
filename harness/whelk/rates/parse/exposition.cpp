#include <whelk/rates/parse/exposition.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

bool IsNamePart(char c) { return IsWordCharacter(c) || c == ':'; }

// Each Take function removes its result, and the blanks that follow, from the front of `text`.
template <typename Predicate>
std::string_view TakeWhile(std::string_view& text, Predicate belongs) {
  std::size_t end = 0;
  while (end < text.size() && belongs(text[end])) ++end;
  const std::string_view taken = text.substr(0, end);
  while (end < text.size() && IsBlank(text[end])) ++end;
  text.remove_prefix(end);
  return taken;
}

void SkipBlanks(std::string_view& text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
}

bool TakeSign(std::string_view& text, char sign) {
  if (!text.starts_with(sign)) return false;
  text.remove_prefix(1);
  SkipBlanks(text);
  return true;
}

std::string_view TakeName(std::string_view& text) {
  return TakeWhile(text, [](char c) { return IsNamePart(c); });
}

std::string_view TakeWord(std::string_view& text) {
  return TakeWhile(text, [](char c) { return !IsBlank(c); });
}

std::optional<std::string_view> TakeQuoted(std::string_view& text) {
  if (!text.starts_with('"')) return std::nullopt;
  for (std::size_t end = text.find('"', 1); end != std::string_view::npos;
       end = text.find('"', end + 1)) {
    std::size_t backslashes = 0;
    while (text[end - 1 - backslashes] == '\\') ++backslashes;
    if (backslashes % 2 == 1) continue;
    const std::string_view value = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    SkipBlanks(text);
    return value;
  }
  return std::nullopt;
}

std::optional<long double> ParseSampleValue(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (const auto whole = ParseNumber<std::uint64_t>(word)) return static_cast<long double>(*whole);
  return ParseNumber<double>(word);
}

}  // namespace

std::optional<std::string_view> ExpositionRow::Parse(std::string_view line) {
  labels.clear();
  milliseconds.reset();
  SkipBlanks(line);
  name = TakeName(line);
  if (name.empty() || IsDigit(name[0])) return "expected a metric's name";

  if (TakeSign(line, '{')) {
    while (!TakeSign(line, '}')) {
      const std::string_view label = TakeName(line);
      if (label.empty() || !TakeSign(line, '=')) return "expected a label's name and '=', or '}'";
      const auto text = TakeQuoted(line);
      if (!text) return "expected a label's value between double quotes";
      labels.push_back({label, *text});
      if (!TakeSign(line, ',') && !line.starts_with('}')) return "expected ',' or '}'";
    }
  }

  const auto number = ParseSampleValue(TakeWord(line));
  if (!number) return "expected a number as the value";
  value = *number;
  if (line.empty()) return std::nullopt;
  milliseconds = ParseNumber<std::int64_t>(TakeWord(line));
  if (!milliseconds) return "expected whole milliseconds as the timestamp";
  if (line.empty()) return std::nullopt;
  return "expected the line to end after the timestamp";
}

void Unescape(std::string_view value, std::string& into) {
  for (std::size_t at = value.find('\\'); at != std::string_view::npos && at + 1 < value.size();
       at = value.find('\\')) {
    const char escaped = value[at + 1];
    into += value.substr(0, at);
    if (escaped != 'n' && escaped != '"' && escaped != '\\') into += '\\';
    into += escaped == 'n' ? '\n' : escaped;
    value.remove_prefix(at + 2);
  }
  into += value;
}

}  // namespace whelk::rates
