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

// The call has exactly these arguments.
CallMatcher ArgsAre(std::initializer_list<TextMatcher> args);

// The call has these arguments consecutively, anywhere in its argument list.
CallMatcher HasArgs(std::initializer_list<TextMatcher> args);
CallMatcher HasArg(const TextMatcher& arg);

// The call has `flag`, `flag VALUE` or `flag=VALUE`.
CallMatcher HasFlag(const std::string& flag);
CallMatcher HasFlag(const std::string& flag, const TextMatcher& value);

CallMatcher HasEnv(const std::string& variable, const TextMatcher& value);

// The call's standard input matches. This requires Stub::ReadStdin.
CallMatcher HasStdin(const TextMatcher& text);

// The call runs under any `timeout`, or under `timeout -k GRACE LIMIT`.
CallMatcher IsBounded();
CallMatcher IsBoundedBy(Duration limit, Duration grace = {});

// The call starts this long after the start of the sandbox's clock.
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
