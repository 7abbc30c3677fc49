// Recognises the line that opens a test. ReadTestHeader is declared in outline.hpp.
#include <whelk/bats/parse/outline.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr auto kNowhere = std::string_view::npos;

// Finds the brace that opens the body. It is the first after a quoted title, else the last on the
// line.
std::size_t FindBody(std::string_view line, std::size_t title) {
  const char quote = line[title];
  for (std::size_t at = title + 1; (quote == '"' || quote == '\'') && at < line.size(); ++at) {
    if (quote == '"' && line[at] == '\\') {
      ++at;
    } else if (line[at] == quote) {
      const std::size_t next = line.find_first_not_of(" \t", at + 1);
      if (next != kNowhere && next > at + 1 && line[next] == '{') return next;
    }
  }
  for (std::size_t at = line.size() - 1; at > title; --at) {
    if (line[at] == '{' && IsBlank(line[at - 1])) return at;
  }
  return kNowhere;
}

std::optional<TestHeader> ReadKeywordHeader(std::string_view line, std::size_t keyword_end) {
  const std::size_t start = line.find_first_not_of(" \t", keyword_end);
  if (start == kNowhere || start == keyword_end) return std::nullopt;
  const std::size_t brace = FindBody(line, start);
  if (brace == kNowhere) return std::nullopt;
  std::string_view title = Trim(line.substr(start, brace - start));
  const bool literal = title.starts_with('\'');
  if (title.starts_with('"') || literal) title.remove_prefix(1);
  if (title.ends_with('"') || title.ends_with('\'')) title.remove_suffix(1);
  return TestHeader{std::string(title), literal, brace + 1};
}

// Removes `suffix`, and the blanks before it, from the end of `text`.
bool RemoveSuffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = Trim(text.substr(0, text.size() - suffix.size()));
  return true;
}

std::optional<TestHeader> ReadCommentHeader(std::string_view line) {
  std::string_view name = Trim(line);
  if (!RemoveSuffix(name, "@test") || !RemoveSuffix(name, "#") || !RemoveSuffix(name, "{"))
    return std::nullopt;
  if (RemoveSuffix(name, ")")) RemoveSuffix(name, "(");
  if (name.starts_with("function ")) name = Trim(name.substr(8));
  if (name.empty() || name.find_first_of(" \t()#") != kNowhere) return std::nullopt;
  return TestHeader{std::string(name), /*literal=*/true, line.rfind('{') + 1};
}

}  // namespace

std::optional<TestHeader> ReadTestHeader(std::string_view line) {
  constexpr std::string_view kKeyword = "@test";
  const std::size_t keyword = line.find(kKeyword);
  if (keyword == kNowhere) return std::nullopt;
  if (!Trim(line.substr(0, keyword)).empty()) return ReadCommentHeader(line);
  return ReadKeywordHeader(line, keyword + kKeyword.size());
}

}  // namespace whelk::bats
