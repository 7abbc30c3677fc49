// Matchers of a run's status, streams, time and calls.
//
// None passes for want of anything to look at, and none passes on a run that hung or reached its
// deadline. Use the Lacks forms rather than Not(Has...), which would.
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

// The one matcher for a run that did not end by itself.
RunMatcher NeverEnded();

RunMatcher HasStdout(const TextMatcher& text);
RunMatcher HasStderr(const TextMatcher& text);

// Stdout followed by stderr.
RunMatcher HasOutput(const TextMatcher& text);

// Virtual time: Took(12s), Took(Le(412s)).
RunMatcher Took(const testing::Matcher<Duration>& elapsed);
RunMatcher Took(Duration elapsed);

// At least one call matches; exactly or at least some number do: HasCalls(Ge(2U), To("git")).
// Where none is allowed to, the rule of LacksCall applies.
RunMatcher HasCall(const CallMatcher& call);
RunMatcher HasCalls(const testing::Matcher<std::size_t>& count, const CallMatcher& call);

// Calls that match, in this order, with any others between.
RunMatcher HasCallsInOrder(std::initializer_list<CallMatcher> calls);

// No call matches. Fails if there was no call at all: MadeNoCalls says that.
RunMatcher LacksCall(const CallMatcher& call);
RunMatcher MadeNoCalls();

// Every call that matches `which` also matches `rule`. Fails if none matches `which`.
RunMatcher EveryCall(const CallMatcher& which, const CallMatcher& rule);

// No process outlived the shell.
RunMatcher LeftNoProcesses();

// For text: does not hold `part`. Fails on empty text.
TextMatcher Lacks(const std::string& part);

// For text: some line matches; the last line does. Lines come without their newline.
TextMatcher HasLine(const TextMatcher& line);
TextMatcher LastLine(const TextMatcher& line);

}  // namespace whelk
