// The stub for `date`. Only the current time is virtual: the stub passes that time to the real
// `date` with --date, which handles formats and time zones.
#include <array>
#include <ctime>

#include <fmt/format.h>

#include <whelk/process/execute.hpp>
#include <whelk/sandbox/coreutils/date_text.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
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

}  // namespace

Reply DateStub(const Call& call) {
  const gnu::CommandLine line = gnu::Parse(call.args, kDateOptions, gnu::Order::kMixed);
  if (line.error) return gnu::UsageError(call, *line.error, 1);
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
    return Reply().Out(fmt::format("{}\n", seconds));  // The most common use avoids an exec.
  }

  const std::string present = fmt::format("@{}.{:09}", seconds, nanoseconds);
  const auto format_now = [&](const std::string& format, const std::string& zone) {
    Command date{{RequireProgram("date", "install coreutils"), "--date=" + present, '+' + format},
                 call.environment};
    if (line.Find("utc") || line.Find("universal")) date.environment["TZ"] = "UTC0";
    if (!zone.empty()) date.environment["TZ"] = zone;
    return std::string(Trim(Execute(date).out));
  };
  const std::string moment = given ? AnchorDate(*given, format_now) : present;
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
