// Matchers of a run's status, streams, time and calls.
//
// No matcher passes when there is nothing to check, or on a run that hung or reached its deadline.
// Not(Has...) would pass in those cases, so use the Lacks forms instead.
//
// Only calls to stubs and to journalled real tools are recorded. A matcher whose answer depends on
// any other tool fails and says why. Where Not(...) would make that a pass, as with HasCall, it
// throws an Error instead.
#pragma once

#include <cstddef>
#include <initializer_list>

#include <whelk/sandbox/run_result.hpp>
#include <whelk/testing/call_matchers.hpp>

namespace whelk {

using RunMatcher = testing::Matcher<const RunResult&>;

RunMatcher Succeeded();
RunMatcher Failed();
RunMatcher Exited(const testing::Matcher<int>& status);

// The run hung or reached its deadline. No other matcher passes on such a run.
RunMatcher NeverEnded();

RunMatcher HasStdout(const TextMatcher& text);
RunMatcher HasStderr(const TextMatcher& text);

// Matches stdout followed by stderr.
RunMatcher HasOutput(const TextMatcher& text);

// Matches the virtual time that the run took: Took(12s), Took(Le(412s)).
RunMatcher Took(const testing::Matcher<Duration>& elapsed);
RunMatcher Took(Duration elapsed);

// HasCall needs at least one matching call. HasCalls matches their number, as in HasCalls(Ge(2U),
// To("git")). If that number may be zero, the rule of LacksCall applies.
RunMatcher HasCall(const CallMatcher& call);
RunMatcher HasCalls(const testing::Matcher<std::size_t>& count, const CallMatcher& call);

// The run makes matching calls in this order. Other calls may come between them.
RunMatcher HasCallsInOrder(std::initializer_list<CallMatcher> calls);

// No call matches. This fails if there was no call at all; use MadeNoCalls for that.
RunMatcher LacksCall(const CallMatcher& call);
RunMatcher MadeNoCalls();

// Every call that matches `which` also matches `rule`. Fails if none matches `which`.
RunMatcher EveryCall(const CallMatcher& which, const CallMatcher& rule);

// No process outlived the shell.
RunMatcher LeftNoProcesses();

// The text does not contain `part`. This fails on empty text.
TextMatcher Lacks(const std::string& part);

// Some line of the text matches, or its last line does. Lines are matched without the newline.
TextMatcher HasLine(const TextMatcher& line);
TextMatcher LastLine(const TextMatcher& line);

}  // namespace whelk
