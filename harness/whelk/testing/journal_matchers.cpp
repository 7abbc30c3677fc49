// The matchers of run_matchers.hpp that examine a run's calls.
#include <algorithm>
#include <limits>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/run_matchers.hpp>
#include <whelk/testing/unseen_calls.hpp>

namespace whelk {
namespace {

using detail::Describe;
using detail::MakeRunMatcher;

std::vector<const Call*> Select(const RunResult& run, const CallMatcher& matcher) {
  std::vector<const Call*> selected;
  for (const Call& call : run.calls) {
    if (matcher.Matches(call)) selected.push_back(&call);
  }
  return selected;
}

// Call this before a matcher passes because no further call matches.
bool SeesEveryCall(const RunResult& run, const CallMatcher& call, std::ostream& why) {
  const auto reason = detail::WhyCallsMayBeUnseen(run, call);
  if (reason) why << "where " << *reason;
  return !reason;
}

// Call this before a matcher fails because no further call matches. It throws, because Not(...)
// would turn a failure into a pass.
void RequireEveryCallSeen(const RunResult& run, const CallMatcher& call) {
  const auto reason = detail::WhyCallsMayBeUnseen(run, call);
  if (reason) throw Error(*reason);
}

// Whether more calls would change nothing, as with Ge(2) once two are found.
bool IsSettled(const testing::Matcher<std::size_t>& count, std::size_t found) {
  constexpr std::size_t kMostTried = 1000;
  const bool matches = count.Matches(found);
  for (std::size_t more = 1; more <= kMostTried; ++more) {
    if (count.Matches(found + more) != matches) return false;
  }
  return count.Matches(std::numeric_limits<std::size_t>::max()) == matches;
}

}  // namespace

RunMatcher HasCalls(const testing::Matcher<std::size_t>& count, const CallMatcher& call) {
  return MakeRunMatcher(
      "the number of calls each of which " + Describe(call) + ' ' + Describe(count),
      [=](const RunResult& run, std::ostream& why) {
        const std::size_t found = Select(run, call).size();
        const bool matches = count.Matches(found);
        if (found == 0 || !IsSettled(count, found)) {
          if (!matches) RequireEveryCallSeen(run, call);
          if (matches && !SeesEveryCall(run, call, why)) return false;
        }
        if (run.calls.empty()) {
          why << "which made no call at all, so there was nothing to check";
          return false;
        }
        why << "which made " << found << " of them";
        return matches;
      });
}

RunMatcher HasCall(const CallMatcher& call) {
  return MakeRunMatcher("makes a call that " + Describe(call),
                        [=](const RunResult& run, std::ostream&) {
                          if (!Select(run, call).empty()) return true;
                          RequireEveryCallSeen(run, call);
                          return false;
                        });
}

RunMatcher LacksCall(const CallMatcher& call) {
  return MakeRunMatcher("makes calls, but none that " + Describe(call),
                        [=](const RunResult& run, std::ostream& why) {
                          if (const auto found = Select(run, call); !found.empty()) {
                            why << "which called " << testing::PrintToString(*found.front());
                            return false;
                          }
                          if (!SeesEveryCall(run, call, why)) return false;
                          if (run.calls.empty())
                            why << "which made no call at all; to expect that, use MadeNoCalls()";
                          return !run.calls.empty();
                        });
}

RunMatcher MadeNoCalls() {
  return MakeRunMatcher("calls no stub and no journalled tool",
                        [](const RunResult& run, std::ostream&) { return run.calls.empty(); });
}

RunMatcher HasCallsInOrder(std::initializer_list<CallMatcher> calls) {
  if (calls.size() == 0) throw Error("HasCallsInOrder({}) would match any run; name a call");
  std::vector<std::string> steps;
  std::ranges::transform(calls, std::back_inserter(steps), Describe<const Call&>);
  return MakeRunMatcher(
      "makes a call that " + Join(steps, ", then one that "),
      [steps, wanted = std::vector(calls)](const RunResult& run, std::ostream& why) {
        std::size_t next = 0;
        for (const Call& call : run.calls) {
          if (wanted.at(next).Matches(call)) ++next;
          if (next == wanted.size()) return true;
        }
        for (const CallMatcher& step : wanted) RequireEveryCallSeen(run, step);
        why << "which never reaches step " << next + 1 << ", the call that " << steps.at(next);
        return false;
      });
}

RunMatcher EveryCall(const CallMatcher& which, const CallMatcher& rule) {
  const CallMatcher violation = testing::AllOf(which, testing::Not(rule));
  return MakeRunMatcher(
      "every call that " + Describe(which) + " also " + Describe(rule),
      [=](const RunResult& run, std::ostream& why) {
        if (const auto found = Select(run, violation); !found.empty()) {
          why << "where this one does not: " << testing::PrintToString(*found.front());
          return false;
        }
        if (!SeesEveryCall(run, which, why) || !SeesEveryCall(run, violation, why)) return false;
        if (!Select(run, which).empty()) return true;
        why << "which made no such call, so there was nothing to check";
        return false;
      });
}

}  // namespace whelk
