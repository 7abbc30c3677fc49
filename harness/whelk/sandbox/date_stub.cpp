// Only the moment is virtual. Formats and time zones are left to the real `date`, which is told
// that moment with -d.
#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>

#include <fmt/chrono.h>

#include <whelk/process/execute.hpp>
#include <whelk/sandbox/gnu_options.hpp>
#include <whelk/sandbox/standard_stubs.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::array<gnu::Option, 12> kDateOptions{{
    {"date", 'd', gnu::Option::kRequired},
    {"debug"},
    {"file", 'f', gnu::Option::kRequired},
    {"iso-8601", 'I', gnu::Option::kOptional},
    {"reference", 'r', gnu::Option::kRequired},
    {"resolution"},
    {"rfc-email", 'R'},
    {"rfc-2822"},
    {"rfc-3339", '\0', gnu::Option::kRequired},
    {"set", 's', gnu::Option::kRequired},
    {"utc", 'u'},
    {"universal"},
}};

// What the text of a -d takes from the present.
enum class Needs { kNothing, kYear, kToday, kWallClock, kNow, kWeekday };

constexpr const char* kRelativeWords =
    "now today yesterday tomorrow ago hence next last this"
    " year month fortnight week day hour minute min second sec";

constexpr const char* kWeekdays = "sun mon tue wed thu fri sat";

// As in @1769817600, 1/31/26, 2026-01-31 and 20260131.
bool HasNumericDate(const std::string& text) {
  static const Regex kDate("^@|[0-9]+[-/][0-9]+[-/][0-9]");
  static const Regex kCompact("^[0-9]{8}");
  return kDate.Finds(text) || (kCompact.Finds(text) && !Contains(text, "sec"));
}

// As in 1/31, Jan 31 and "Jan 31 10:00:00".
bool LacksOnlyYear(const std::string& text) {
  static const Regex kDay(
      "^ *([0-9]+/[0-9]+|[A-Za-z]{3,} +[0-9]+|[0-9]+ +[A-Za-z]{3,})( +[0-9]+:[0-9:.]+)? *$");
  return kDay.Finds(text);
}

Needs NeedsOf(const std::string& text) {
  if (HasNumericDate(text)) return Needs::kNothing;
  const Needs if_dated = LacksOnlyYear(text) ? Needs::kYear : Needs::kNothing;
  if (Contains(text, "/")) return if_dated;
  bool has_time = Contains(text, ":") || text.find_first_not_of(" 0123456789") == std::string::npos;
  bool has_zone = false;
  bool has_weekday = false;
  std::string letters = text;
  std::ranges::transform(text, letters.begin(), [](unsigned char c) {
    return std::isalpha(c) != 0 ? static_cast<char>(std::tolower(c)) : ' ';
  });
  for (std::string word : Split(letters, ' ')) {
    if (word.ends_with('s') && word != "this") word.pop_back();
    if (word.empty() || IsOneOf(word, kRelativeWords)) continue;
    if (IsOneOf(word, "am pm")) {
      has_time = true;
    } else if (IsOneOf(word.substr(0, 3), kWeekdays)) {
      has_weekday = true;
    } else if (IsOneOf(word.substr(0, 3), "jan feb mar apr may jun jul aug sep oct nov dec")) {
      return if_dated;
    } else {
      has_zone = true;  // Or nonsense, for the real tool to refuse.
    }
  }
  if (has_weekday) return Needs::kWeekday;
  if (has_time) return Needs::kToday;
  return has_zone ? Needs::kWallClock : Needs::kNow;
}

// `text` with a count of days from `today` in place of its weekday, such as "next monday".
std::string FromWeekday(const std::string& text, const std::string& today, int weekday_today) {
  std::vector<std::string> rest;
  std::string before;
  int days = 0;
  for (std::string word : Split(ReplaceAll(text, ",", " "), ' ')) {
    for (char& letter : word)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (word.empty()) continue;
    if (!IsOneOf(word.substr(0, 3), kWeekdays) || word.starts_with("month")) {
      rest.push_back(before = word);
      continue;
    }
    const auto weekday = static_cast<int>(std::string_view(kWeekdays).find(word.substr(0, 3)) / 4);
    days = (weekday - weekday_today + 7) % 7;
    if (before == "last") days -= 7;
    if (before == "next" && days == 0) days = 7;
    if (IsOneOf(before, "last next this")) rest.pop_back();
  }
  return fmt::format("{} {} {:+} days", Join(rest, " "), today, days);
}

// A moment as the caller's `date` prints it, and so in its time zone.
std::string Local(const Call& call, bool utc, const std::string& moment,
                  const std::string& format) {
  Command date{{RequireProgram("date", "install coreutils"), "--date=" + moment, '+' + format},
               call.environment};
  if (utc) date.argv.emplace_back("--utc");
  return std::string(Trim(Execute(date).out));
}

}  // namespace

Reply DateStub(const Call& call) {
  const gnu::CommandLine line = gnu::Parse(call.args, kDateOptions, gnu::Order::kMixed);
  if (!line.error.empty()) return gnu::UsageError(call, line.error, 1);
  const auto given = line.Find("date");
  const bool names_moment = given || line.Find("file") || line.Find("reference");
  if (line.Find("set") || (!names_moment && line.operands.size() == 1 &&
                           ParseNumber<double>(line.operands[0]).has_value())) {
    return Reply().Err("date: cannot set date: Operation not permitted\n").Exit(1);
  }
  if (line.operands.size() == 1 && !names_moment && !line.operands[0].starts_with('+')) {
    return Reply().Err("date: invalid date " + gnu::Quote(line.operands[0]) + '\n').Exit(1);
  }
  if ((names_moment && !given) || line.Find("resolution")) return gnu::RealTool(call, call.args);

  const std::time_t seconds = call.time.time_since_epoch() / std::chrono::seconds(1);
  const auto nanoseconds = (call.time.time_since_epoch() % std::chrono::seconds(1)).count();
  const bool plain = line.options.size() == (line.Find("utc") ? 1U : 0U);
  if (plain && line.operands == std::vector<std::string>{"+%s"}) {
    return Reply().Out(fmt::format("{}\n", seconds));  // By far the commonest, so spared an exec.
  }

  std::string moment = fmt::format("@{}.{:09}", seconds, nanoseconds);
  const auto local = [&](const char* format) {
    return Local(call, line.Find("utc") || line.Find("universal"), moment, format);
  };
  switch (given ? NeedsOf(*given) : Needs::kNow) {
    case Needs::kNothing:
      return gnu::RealTool(call, call.args);
    case Needs::kWeekday:
      moment = FromWeekday(*given, local("%F"), ParseNumber<int>(local("%w")).value_or(0));
      break;
    case Needs::kYear:
      moment = *given + ' ' + local("%Y");
      break;
    case Needs::kToday:
      moment = *given + ' ' + local("%F");
      break;
    case Needs::kWallClock:
      moment = *given + ' ' + local("%F %T.%N");
      break;
    case Needs::kNow:
      if (given)
        moment = fmt::format("{:%FT%T}.{:09}+00:00 {}", fmt::gmtime(seconds), nanoseconds, *given);
      break;
  }
  std::vector<std::string> args{"--date=" + moment};
  for (const auto& [name, value] : line.options) {
    if (name != "date")
      args.push_back(fmt::format("--{}{}{}", name, value.empty() ? "" : "=", value));
  }
  args.emplace_back("--");
  args.insert(args.end(), line.operands.begin(), line.operands.end());
  return gnu::RealTool(call, args);
}

}  // namespace whelk
