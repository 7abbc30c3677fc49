// Matchers of one call, for EXPECT_CALL and HasCall.
#pragma once

#include <initializer_list>
#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/sandbox/call.hpp>

namespace whelk {

using CallMatcher = testing::Matcher<const Call&>;

// A plain string stands for equality.
using TextMatcher = testing::Matcher<const std::string&>;

CallMatcher To(const TextMatcher& tool);

// Exactly these arguments.
CallMatcher ArgsAre(std::initializer_list<TextMatcher> args);

// These arguments next to each other, anywhere among the others.
CallMatcher HasArgs(std::initializer_list<TextMatcher> args);
CallMatcher HasArg(const TextMatcher& arg);

// `flag`, `flag VALUE` or `flag=VALUE`.
CallMatcher HasFlag(const std::string& flag);
CallMatcher HasFlag(const std::string& flag, const TextMatcher& value);

CallMatcher HasEnv(const std::string& variable, const TextMatcher& value);

// Needs Stub::ReadStdin.
CallMatcher HasStdin(const TextMatcher& text);

// Runs under a `timeout`; under `timeout -k GRACE LIMIT`.
CallMatcher IsBounded();
CallMatcher IsBoundedBy(Duration limit, Duration grace = {});

// Starts this long after the sandbox's clock did.
CallMatcher StartsAt(const testing::Matcher<Duration>& offset);
CallMatcher StartsAt(Duration offset);

}  // namespace whelk

// GoogleTest would print a duration as its bytes.
template <typename Rep, typename Period>
class testing::internal::UniversalPrinter<std::chrono::duration<Rep, Period>> {
 public:
  static void Print(const std::chrono::duration<Rep, Period>& duration, std::ostream* out) {
    *out << std::chrono::duration<double>(duration).count() << 's';
  }
};
