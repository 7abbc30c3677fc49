// No parser gives the extent of the statement, so bash is asked about each plausible start and end.
#include <algorithm>

#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/statement_masking.hpp>

namespace whelk {
namespace {

// The limit on the ranges that are tried for one statement. Each costs a few processes.
constexpr std::size_t kMostRanges = 2000;

bool MayStartStatement(std::string_view source, std::size_t at) {
  if (Contains(" \t\r\n;&|)#", source.substr(at, 1))) return false;
  const std::string_view before = source.substr(0, at);
  const std::size_t last = before.find_last_not_of(" \t");
  if (last == std::string_view::npos) return true;
  if (before[last] == '\n') return last == 0 || before[last - 1] != '\\';
  if (Contains(";&|(`", before.substr(last, 1))) return true;
  if (last + 1 == at) return false;
  const std::size_t word = before.find_last_of(" \t\n;&|(", last) + 1;
  return before[last] == ')' ||
         IsOneOf(before.substr(word, last + 1 - word), "{ if then elif else while until do");
}

// Whether `code` would take in `following` as part of a comment or a here-document.
bool Absorbs(const std::string& code, std::string_view following) {
  return !SyntaxError(code + std::string(following), Dialect::kBash);
}

// Returns the first end after `offset` at which the code from `begin` is complete.
std::optional<std::size_t> EndOfStatement(std::string_view source, std::size_t begin,
                                          std::size_t offset, std::size_t& ranges_left) {
  for (std::size_t end = offset; end < source.size() && ranges_left > 0;) {
    end = std::min(source.find_first_of(";&|)`\n", end + 1), source.size());
    const bool ends_line = end == source.size() || source[end] == '\n';
    if (source[end - 1] == '\\' || source.substr(end, 2) == "&>") continue;
    --ranges_left;
    const std::string code(source.substr(begin, end - begin));
    if (const auto error = SyntaxError(code, Dialect::kBash)) {
      // More lines can only help if bash ran out of input.
      if (ends_line && !Contains(*error, "EOF") && !Contains(*error, "end of file")) break;
    } else if (!Absorbs(code, "\n)") && (ends_line || !Absorbs(code, " )"))) {
      return begin + code.find_last_not_of(" \t\r") + 1;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<RefusedStatement> MaskStatementAt(std::string& source, std::size_t offset,
                                                const Shfmt& shfmt) {
  if (offset >= source.size()) return std::nullopt;
  std::size_t ranges_left = kMostRanges;
  for (std::size_t begin = offset + 1; begin-- > 0 && ranges_left > 0;) {
    if (!MayStartStatement(source, begin)) continue;
    const std::optional<std::size_t> end = EndOfStatement(source, begin, offset, ranges_left);
    if (!end || !shfmt.ErrorMessage(source.substr(begin, *end - begin) + '\n')) continue;
    std::string masked = source;
    masked.replace(begin, *end - begin, *end - begin, 'x');
    if (masked == source || SyntaxError(masked, Dialect::kBash)) continue;
    source = std::move(masked);
    return RefusedStatement{begin, *end};
  }
  return std::nullopt;
}

}  // namespace whelk
