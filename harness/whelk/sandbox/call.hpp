// One call to a stub, and the journal of all of them.
#pragma once

#include <chrono>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/support/environment.hpp>

namespace whelk {

// Virtual time: a span, and a moment as `date` gives it.
using Duration = std::chrono::nanoseconds;
using Time = std::chrono::sys_time<Duration>;

// Where a sandbox's clock starts: 2026-01-01 00:00:00 UTC.
inline constexpr Time kEpoch{std::chrono::seconds(1'767'225'600)};

// The limits of a `timeout -k GRACE LIMIT`. The grace is zero without -k.
struct TimeoutLimits {
  Duration limit{};
  Duration grace{};

  Duration total() const { return limit + grace; }
  bool operator==(const TimeoutLimits&) const = default;
};

// The name of TimeoutLimits in earlier releases.
using Bound = TimeoutLimits;

struct Call {
  std::string tool{};
  // Without the tool's own name.
  std::vector<std::string> args{};
  Environment environment{};
  std::filesystem::path directory{};
  // All of stdin, if the stub reads it.
  std::optional<std::string> input{};
  Time time = kEpoch;
  // The tightest `timeout` around the call. A `timeout` of 0 is none.
  std::optional<TimeoutLimits> bound{};

  // Set once the call has ended. One that was ended by a signal, or became a real tool, has no
  // status.
  Duration took{};
  std::optional<int> status{};

  // The values that follow `flag` as the next argument or behind an `=`, up to a `--`.
  std::vector<std::string> FlagValues(std::string_view flag) const;

  // As it could be typed.
  std::string CommandLine() const;
};

// In the order in which the calls started.
using Journal = std::vector<Call>;

void PrintTo(const TimeoutLimits& bound, std::ostream* out);
void PrintTo(const Call& call, std::ostream* out);

}  // namespace whelk
