// The stub for `timeout`. This file parses the command line, and the shim runs the command.
#include <strings.h>

#include <array>
#include <csignal>
#include <cstring>

#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/sandbox/stubs/reply_script.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr int kTimeoutFailed = 125;

constexpr std::array<gnu::Option, 5> kTimeoutOptions{{
    {"kill-after", 'k', gnu::Option::kRequired},
    {"signal", 's', gnu::Option::kRequired},
    {"verbose", 'v'},
    {"foreground"},
    {"preserve-status"},
}};

// Accepts forms such as "9", "137", "KILL" and "sigkill".
std::optional<int> ParseSignal(const std::string& text) {
  if (const auto number = ParseNumber<int>(text)) {
    if (*number >= 0 && (*number & 0x7f) < NSIG) return *number & 0x7f;
    return std::nullopt;
  }
  const char* name = text.c_str() + (::strncasecmp(text.c_str(), "SIG", 3) == 0 ? 3 : 0);
  for (int signal = 1; signal < NSIG; ++signal) {
    const char* known = ::sigabbrev_np(signal);
    if (known != nullptr && ::strcasecmp(name, known) == 0) return signal;
  }
  return std::nullopt;
}

}  // namespace

Reply TimeoutStub(const Call& call) {
  const auto line = gnu::Parse(call.args, kTimeoutOptions, gnu::Order::kOptionsFirst);
  if (line.AsksForHelp()) return gnu::RealTool(call, call.args);
  const auto refuse = [&](const std::string& why) {
    return gnu::UsageError(call, why, kTimeoutFailed);
  };
  if (line.error) return refuse(*line.error);

  const std::string grace_text = line.Find("kill-after").value_or("0");
  const auto grace = ParseInterval(grace_text);
  if (!grace) return refuse("invalid time interval " + gnu::Quote(grace_text));
  const std::string signal_text = line.Find("signal").value_or("TERM");
  const auto signal = ParseSignal(signal_text);
  if (!signal) return refuse(gnu::Quote(signal_text) + ": invalid signal");
  if (line.operands.size() < 2) return refuse("");
  const auto limit = ParseInterval(line.operands[0]);
  if (!limit) return refuse("invalid time interval " + gnu::Quote(line.operands[0]));

  return ReplyScript::Supervise({
      .argv = {line.operands.begin() + 1, line.operands.end()},
      .quoted_command = gnu::Quote(line.operands[1]),
      .duration = limit->count(),
      .kill_after = grace->count(),
      .signal = *signal,
      .foreground = line.Find("foreground").has_value(),
      .preserve_status = line.Find("preserve-status").has_value(),
      .verbose = line.Find("verbose").has_value(),
  });
}

}  // namespace whelk
