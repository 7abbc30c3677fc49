// Only the moment is virtual. Formats and time zones are left to the real `date`, which is told
// that moment with -d.
#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>

#include <fmt/core.h>

#include <whelk/sandbox/gnu_options.hpp>
#include <whelk/sandbox/standard_stubs.hpp>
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
enum class Needs { kNothing, kToday, kNow, kWeekday };

constexpr std::string_view kRelativeWords =
    " now today yesterday tomorrow ago hence next last this"
    " year month fortnight week day hour minute min second sec ";

bool IsOneOf(const std::string& word, std::string_view words) {
  return Contains(words, ' ' + word + ' ');
}

// As in @1769817600, 1/31, 2026-01-31 and 20260131.
bool HasNumericDate(std::string_view text) {
  std::string shape(text);
  std::ranges::replace_if(shape, [](unsigned char c) { return std::isdigit(c) != 0; }, '9');
  return text.starts_with('@') || Contains(text, "/") || Contains(shape, "9-9") ||
         (shape.starts_with("99999999") && !Contains(text, "sec"));
}

Needs NeedsOf(std::string text) {
  if (HasNumericDate(text)) return Needs::kNothing;
  bool has_time = Contains(text, ":") || Trim(text).empty();
  bool has_weekday = false;
  std::ranges::transform(text, text.begin(), [](unsigned char c) {
    return std::isalpha(c) != 0 ? static_cast<char>(std::tolower(c)) : ' ';
  });
  for (std::string word : Split(text, ' ')) {
    if (word.ends_with('s') && word != "this") word.pop_back();
    if (word.empty() || IsOneOf(word, kRelativeWords)) continue;
    if (IsOneOf(word, " am pm ")) {
      has_time = true;
    } else if (IsOneOf(word.substr(0, 3), " mon tue wed thu fri sat sun ")) {
      has_weekday = true;
    } else {
      return Needs::kNothing;  // A month, or nonsense for the real tool to refuse.
    }
  }
  if (has_weekday) return Needs::kWeekday;
  return has_time ? Needs::kToday : Needs::kNow;
}

std::string Utc(std::time_t moment, const char* format) {
  std::tm fields{};
  std::array<char, 64> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), format, ::gmtime_r(&moment, &fields))};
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
  switch (given ? NeedsOf(*given) : Needs::kNow) {
    case Needs::kNothing:
      return gnu::RealTool(call, call.args);
    case Needs::kWeekday:
      return Reply().Err("whelk: the virtual `date` cannot count from a bare weekday\n").Exit(1);
    case Needs::kToday:
      moment = *given + ' ' + Utc(seconds, "%F");
      break;
    case Needs::kNow:
      if (given)
        moment = fmt::format("{}.{:09}+00:00 {}", Utc(seconds, "%FT%T"), nanoseconds, *given);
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
