#include <algorithm>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/run_matchers.hpp>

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

RunMatcher StreamMatcher(const std::string& name, const TextMatcher& text,
                         std::string (*stream)(const RunResult&)) {
  return MakeRunMatcher("has " + name + " that " + Describe(text),
                        [=](const RunResult& run, std::ostream& why) {
                          return detail::MatchText(text, stream(run), name, why);
                        });
}

}  // namespace

RunMatcher Exited(const testing::Matcher<int>& status) {
  return MakeRunMatcher(
      "exits with a status that " + Describe(status),
      [=](const RunResult& run, std::ostream&) { return status.Matches(run.status); });
}

RunMatcher Succeeded() { return Exited(0); }
RunMatcher Failed() { return Exited(testing::Ne(0)); }

RunMatcher NeverEnded() {
  return detail::CheckMatcher<RunResult>(
      "hangs, or reaches its deadline",
      [](const RunResult& run, std::ostream&) { return run.ending != RunResult::Ending::kExited; });
}

RunMatcher HasStdout(const TextMatcher& text) {
  return StreamMatcher("stdout", text, [](const RunResult& run) { return run.out; });
}

RunMatcher HasStderr(const TextMatcher& text) {
  return StreamMatcher("stderr", text, [](const RunResult& run) { return run.err; });
}

RunMatcher HasOutput(const TextMatcher& text) {
  return StreamMatcher("output", text, [](const RunResult& run) { return run.out + run.err; });
}

RunMatcher Took(const testing::Matcher<Duration>& elapsed) {
  return MakeRunMatcher(
      "takes a virtual time that " + Describe(elapsed),
      [=](const RunResult& run, std::ostream&) { return elapsed.Matches(run.elapsed); });
}

RunMatcher Took(Duration elapsed) { return Took(testing::Eq(elapsed)); }

RunMatcher HasCalls(const testing::Matcher<std::size_t>& count, const CallMatcher& call) {
  return MakeRunMatcher(
      "the number of calls each of which " + Describe(call) + ' ' + Describe(count),
      [=](const RunResult& run, std::ostream& why) {
        if (run.calls.empty()) {
          why << "which made no call at all, so there was nothing to look at";
          return false;
        }
        const std::size_t found = Select(run, call).size();
        why << "which made " << found << " of them";
        return count.Matches(found);
      });
}

RunMatcher HasCall(const CallMatcher& call) {
  return MakeRunMatcher(
      "makes a call that " + Describe(call),
      [=](const RunResult& run, std::ostream&) { return !Select(run, call).empty(); });
}

RunMatcher LacksCall(const CallMatcher& call) {
  return MakeRunMatcher("makes calls, but none that " + Describe(call),
                        [=](const RunResult& run, std::ostream& why) {
                          const auto found = Select(run, call);
                          if (run.calls.empty())
                            why << "which made no call at all: MadeNoCalls() says that";
                          if (!found.empty())
                            why << "which called " << testing::PrintToString(*found.front());
                          return !run.calls.empty() && found.empty();
                        });
}

RunMatcher MadeNoCalls() {
  return MakeRunMatcher("calls no stub",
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
        why << "which stops short of step " << next + 1 << ", the call that " << steps.at(next);
        return false;
      });
}

RunMatcher EveryCall(const CallMatcher& which, const CallMatcher& rule) {
  return MakeRunMatcher("every call that " + Describe(which) + " also " + Describe(rule),
                        [=](const RunResult& run, std::ostream& why) {
                          const auto found = Select(run, which);
                          if (found.empty())
                            why << "which made no such call, so there was nothing to look at";
                          for (const Call* call : found) {
                            if (rule.Matches(*call)) continue;
                            why << "where this one does not: " << testing::PrintToString(*call);
                            return false;
                          }
                          return !found.empty();
                        });
}

RunMatcher LeftNoProcesses() {
  return MakeRunMatcher("leaves no process running",
                        [](const RunResult& run, std::ostream&) { return run.leftovers.empty(); });
}

TextMatcher Lacks(const std::string& part) {
  return detail::CheckMatcher<std::string>(
      "is not empty, and lacks " + testing::PrintToString(part),
      [=](const std::string& text, std::ostream& why) {
        const std::size_t at = text.find(part);
        if (text.empty()) why << "so there was nothing to look at";
        if (at == std::string::npos) return !text.empty();
        why << "as it is on line " << LineAt(text, at);
        return false;
      });
}

TextMatcher HasLine(const TextMatcher& line) {
  return detail::CheckMatcher<std::string>(
      "has a line that " + Describe(line), [=](const std::string& text, std::ostream&) {
        return std::ranges::any_of(Lines(text),
                                   [&](const std::string& each) { return line.Matches(each); });
      });
}

TextMatcher LastLine(const TextMatcher& line) {
  return detail::CheckMatcher<std::string>(
      "ends with a line that " + Describe(line), [=](const std::string& text, std::ostream&) {
        return !text.empty() && line.Matches(Lines(text).back());
      });
}

}  // namespace whelk
