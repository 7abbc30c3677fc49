// The stub for `sleep`, which waits on the virtual clock.
#include <cmath>
#include <cstdlib>

#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>

namespace whelk {

std::optional<Duration> ParseInterval(const std::string& text) {
  char* end = nullptr;
  long double seconds = std::strtold(text.c_str(), &end);
  if (end == text.c_str() || std::isnan(seconds) || seconds < 0) return std::nullopt;
  const std::string_view unit = end;
  if (unit == "m") {
    seconds *= 60;
  } else if (unit == "h") {
    seconds *= 3600;
  } else if (unit == "d") {
    seconds *= 86400;
  } else if (!unit.empty() && unit != "s") {
    return std::nullopt;
  }
  constexpr long double kCentury = 100 * 365.25L * 86400;
  if (seconds > kCentury) return Duration::max();
  // A positive interval is never rounded down to zero, because `timeout` reads zero as no limit.
  return Duration(std::max<long long>(std::llround(seconds * 1e9L), seconds > 0 ? 1 : 0));
}

Reply SleepStub(const Call& call) {
  const gnu::CommandLine line = gnu::Parse(call.args, {}, gnu::Order::kMixed);
  if (line.AsksForHelp()) return gnu::RealTool(call, call.args);
  if (line.error) return gnu::UsageError(call, *line.error, 1);
  if (line.operands.empty()) return gnu::UsageError(call, "missing operand", 1);

  Reply waits;
  std::string problems;
  for (const std::string& operand : line.operands) {
    if (const auto interval = ParseInterval(operand)) {
      waits.Wait(*interval);
    } else {
      if (!problems.empty()) problems += "\n" + call.tool + ": ";
      problems += "invalid time interval " + gnu::Quote(operand);
    }
  }
  return problems.empty() ? waits : gnu::UsageError(call, problems, 1);
}

}  // namespace whelk
