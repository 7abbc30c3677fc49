#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/rates/parse/notes.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// Returns the text between `start` and `end`, if `line` starts and ends with them.
std::optional<std::string_view> TextBetween(std::string_view line, std::string_view start,
                                            std::string_view end) {
  if (!line.starts_with(start)) return std::nullopt;
  line.remove_prefix(start.size());
  if (!line.ends_with(end)) return std::nullopt;
  return line.substr(0, line.size() - end.size());
}

// Returns nothing if the collector could not read its clock, or the clock went back during the
// read.
std::optional<Stamps> ParseStamps(std::string_view text) {
  constexpr std::string_view kTo = " to ";
  constexpr std::int64_t kLatest = 99'999'999'999;
  const std::size_t middle = text.find(kTo);
  if (middle == std::string_view::npos) return std::nullopt;
  const auto from = ParseNumber<std::int64_t>(text.substr(0, middle));
  const auto to = ParseNumber<std::int64_t>(text.substr(middle + kTo.size()));
  if (!from || !to || *from < 0 || *to < *from || *to > kLatest) return std::nullopt;
  return Stamps{*from, *to};
}

}  // namespace

void Notes::Read(std::string_view line) {
  line = Trim(line);
  if (const auto text = TextBetween(line, "[read attempted from ", " epoch seconds]")) {
    stamps = ParseStamps(*text);
    has_footer = true;
    return;
  }
  if (const auto code = TextBetween(line, "[capture exit code: ", "]")) {
    has_footer = true;
    if (*code != "0" && problem.empty()) {
      problem = fmt::format("the capture is incomplete: its read exited {}", QuotedInput(*code));
    }
    return;
  }
  // A damaged row is not a note, even if one of its labels contains "unknown".
  constexpr std::array kMarks{" unknown", " incomplete", "no InternalIP"};
  const auto marked = [&](const char* mark) { return Contains(line, mark); };
  if (problem.empty() && LooksLikeNote(line) && std::ranges::any_of(kMarks, marked)) {
    problem = QuotedInput(TextBetween(line, "[", "]").value_or(line));
  }
  // Cozystack's library appends this note directly to the truncated row.
  if (const auto at = line.find("these counters are incomplete");
      problem.empty() && at != std::string_view::npos) {
    problem = QuotedInput(line.substr(at));
  }
}

bool LooksLikeNote(std::string_view line) {
  if (line.starts_with('[')) return true;
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const std::size_t space = line.find(' ');
  if (space == 0 || space == std::string_view::npos || space + 1 == line.size()) return false;
  const std::string_view rest = line.substr(space + 1);
  return std::ranges::all_of(line.substr(0, space), is_letter) && is_letter(rest.front()) &&
         !rest.starts_with("NaN") && !rest.starts_with("Inf");
}

std::string QuotedInput(std::string_view line) {
  constexpr std::size_t kLongest = 300;
  return Printable(line.substr(0, kLongest)) + (line.size() > kLongest ? "..." : "");
}

}  // namespace whelk::rates
