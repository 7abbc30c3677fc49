#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include <whelk/sandbox/coreutils/date_text.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// The part of a date that a text omits, and that `date` would take from the current time.
enum class MissingPart { kNothing, kYear, kWeekday, kToday, kWallClock, kNow };

constexpr const char* kRelativeWords =
    "now today yesterday tomorrow ago hence year month fortnight week day hour minute min second "
    "sec";

// Returns the index of the first of `rows` that contains `word`.
std::optional<int> RowOf(std::string_view word, std::initializer_list<const char*> rows) {
  const auto* found =
      std::ranges::find_if(rows, [&](const char* row) { return IsOneOf(word, row); });
  return found == rows.end() ? std::nullopt : std::optional(static_cast<int>(found - rows.begin()));
}

std::optional<int> Weekday(std::string_view word) {
  return RowOf(word, {"sunday sun", "monday mon", "tuesday tues tue", "wednesday wednes wed",
                      "thursday thurs thur thu", "friday fri", "saturday sat"});
}

// `date` reads "second" as a unit and not as an ordinal.
std::optional<int> Ordinal(std::string_view word) {
  const auto row =
      RowOf(word, {"last", "this", "next first", "2", "third", "fourth", "fifth", "sixth",
                   "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"});
  return row ? *row - 1 : ParseNumber<int>(word);
}

// Returns the words in lower case. Each character that `keep` rejects is a separator.
std::vector<std::string> WordsOf(std::string text, bool (*keep)(unsigned char)) {
  std::ranges::transform(text, text.begin(), [&](unsigned char c) {
    return keep(c) ? static_cast<char>(std::tolower(c)) : ' ';
  });
  std::vector<std::string> words = Split(text, ' ');
  std::erase(words, "");
  return words;
}

// Matches dates such as @1769817600, 1/31/26, 2026-01-31 and 20260131.
bool HasNumericDate(const std::string& text) {
  static const Regex kDate("^@|[0-9]+[-/][0-9]+[-/][0-9]");
  static const Regex kCompact("^[0-9]{8}");
  return kDate.Finds(text) || (kCompact.Finds(text) && !Contains(text, "sec"));
}

// Returns the offset at which to insert the year into a date that lacks only the year, such as
// 1/31, "Jan 31 10:00:00" or "Jan 31 +1 day".
std::optional<std::size_t> PlaceOfYear(const std::string& text) {
  static const Regex kDay(
      "^ *([0-9]+/[0-9]+|[A-Za-z]{3,} +[0-9]+|[0-9]+ +[A-Za-z]{3,})( +[0-9]+:[0-9:.]+)? *$");
  static const Regex kRelative(
      "^ +(([-+][0-9]+|[0-9]{1,3}) *[A-Za-z]{3}|next |last |tomorrow|yesterday)");
  if (kDay.Finds(text)) return text.size();
  for (auto at = text.find(' '); at != std::string::npos; at = text.find(' ', at + 1)) {
    if (kDay.Finds(text.substr(0, at)) && kRelative.Finds(text.substr(at))) return at;
  }
  return std::nullopt;
}

MissingPart FindMissingPart(const std::string& text) {
  if (HasNumericDate(text)) return MissingPart::kNothing;
  const MissingPart if_dated = PlaceOfYear(text) ? MissingPart::kYear : MissingPart::kNothing;
  if (Contains(text, "/")) return if_dated;
  bool has_time = Contains(text, ":");
  bool is_relative = false;
  bool has_zone = false;
  int weekdays = 0;
  for (const std::string& word :
       WordsOf(text, [](unsigned char c) { return std::isalpha(c) != 0; })) {
    if (Weekday(word)) {
      ++weekdays;
    } else if (IsOneOf(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0)),
                       kRelativeWords)) {
      is_relative = true;
    } else if (IsOneOf(word, "am pm")) {
      has_time = true;
    } else if (IsOneOf(word.substr(0, 3), "jan feb mar apr may jun jul aug sep oct nov dec")) {
      return if_dated;
    } else if (!Ordinal(word)) {
      has_zone = true;  // The word may also be invalid.
    }
  }
  if (weekdays > 0) return weekdays == 1 ? MissingPart::kWeekday : MissingPart::kNothing;
  if (has_time || !is_relative) return MissingPart::kToday;
  return has_zone ? MissingPart::kWallClock : MissingPart::kNow;
}

// Replaces the weekday in `text`, such as "next monday", with a number of days from `today`.
std::string FromWeekday(const std::string& text, const std::string& today, int weekday_today) {
  std::vector<std::string> rest;
  std::int64_t days = 0;
  for (const std::string& word :
       WordsOf(text, [](unsigned char c) { return c != ',' && std::isspace(c) == 0; })) {
    const std::optional<int> weekday = Weekday(word.substr(0, word.find('.')));
    if (!weekday) {
      rest.push_back(word);
      continue;
    }
    days = (*weekday - weekday_today + 7) % 7;
    if (const std::optional<int> ordinal = rest.empty() ? std::nullopt : Ordinal(rest.back())) {
      days += std::int64_t{7} * (*ordinal - (*ordinal > 0 && days > 0 ? 1 : 0));
      rest.pop_back();
    }
  }
  return fmt::format("{} {} {:+} days", Join(rest, " "), today, days);
}

std::string Anchor(const std::string& text, const std::function<std::string(const char*)>& print) {
  switch (FindMissingPart(text)) {
    case MissingPart::kNothing:
      return text;
    case MissingPart::kYear:
      return std::string(text).insert(PlaceOfYear(text).value_or(0), ' ' + print("%Y"));
    case MissingPart::kWeekday:
      return FromWeekday(text, print("%F"), ParseNumber<int>(print("%w")).value_or(0));
    case MissingPart::kToday:
      return text + ' ' + print("%F");
    case MissingPart::kWallClock:
      return text + ' ' + print("%F %T.%N");
    case MissingPart::kNow:
      break;
  }
  return print("%FT%T.%N%:z") + ' ' + text;
}

}  // namespace

std::string AnchorDate(const std::string& text, const NowFormatter& print) {
  // The text may start with its own time zone, as in TZ="Asia/Tokyo" 9:00.
  constexpr std::string_view kOpening = "TZ=\"";
  const std::size_t start = text.starts_with(kOpening) ? text.find('"', kOpening.size()) + 1 : 0;
  const std::string zone =
      start == 0 ? "" : text.substr(kOpening.size(), start - kOpening.size() - 1);
  const auto print_there = [&](const char* format) { return print(format, zone); };
  return (start == 0 ? "" : text.substr(0, start) + ' ') +
         Anchor(std::string(Trim(text.substr(start))), print_there);
}

}  // namespace whelk
