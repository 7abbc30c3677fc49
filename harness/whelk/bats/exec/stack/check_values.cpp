#include <algorithm>

#include <whelk/bats/exec/stack/check_values.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// The runtime cuts each item at this length.
constexpr std::size_t kLongestItem = 1000;

bool IsArgument(const std::string& item) { return item.find_first_of("0123456789#*") == 0; }

std::string QuoteOnOneLine(std::string value) {
  if (value.find_first_of("\n\r\t") == std::string::npos && Printable(value) == value)
    return ShellQuote(value);
  for (const auto& [from, to] :
       {std::pair("\\", "\\\\"), std::pair("'", "\\'"), std::pair("\n", "\\n"),
        std::pair("\r", "\\r"), std::pair("\t", "\\t")})
    value = ReplaceAll(value, from, to);
  return "$'" + Printable(value) + "'";
}

}  // namespace

std::string FormatValue(const std::string& item) {
  const std::size_t equals = item.find('=');
  const std::string name = (IsArgument(item) ? "$" : "") + item.substr(0, equals);
  if (equals == std::string::npos) return name + " is not set";
  return name + '=' + QuoteOnOneLine(item.substr(equals + 1)) +
         (item.size() >= kLongestItem ? "..." : "");
}

void KeepGlobalValues(std::vector<std::string>& items, const std::vector<std::string>& lines) {
  std::erase_if(items, [&](const std::string& item) {
    if (IsArgument(item) || !Contains(item, "=")) return true;
    const Regex declaration("(local|declare|typeset) (.* )?" +
                            item.substr(0, item.find_first_of("=[")) + "([=; ]|$)");
    return std::ranges::any_of(lines,
                               [&](const std::string& line) { return declaration.Finds(line); });
  });
}

}  // namespace whelk::bats
