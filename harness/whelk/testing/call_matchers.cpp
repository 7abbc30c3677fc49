#include <algorithm>

#include <whelk/support/error.hpp>
#include <whelk/testing/call_matchers.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/unseen_calls.hpp>

namespace whelk {
namespace {

using detail::Describe;

CallMatcher MakeCallMatcher(std::string description, std::function<bool(const Call&)> holds) {
  return detail::CheckMatcher<Call>(
      std::move(description),
      [holds = std::move(holds)](const Call& call, std::ostream&) { return holds(call); });
}

// Describes equality as `"x"` rather than `is equal to "x"`.
std::string DescribeBriefly(const TextMatcher& matcher) {
  constexpr std::string_view kEquality = "is equal to ";
  const std::string description = Describe(matcher);
  return description.starts_with(kEquality) ? description.substr(kEquality.size())
                                            : '(' + description + ')';
}

std::string DescribeBriefly(std::initializer_list<TextMatcher> matchers) {
  std::string text;
  for (const TextMatcher& matcher : matchers) text += ' ' + DescribeBriefly(matcher);
  return text;
}

bool TextMatches(const std::string& text, const TextMatcher& matcher) {
  return matcher.Matches(text);
}

class ToolMatcher : public detail::CheckMatcher<Call> {
 public:
  explicit ToolMatcher(const TextMatcher& tool)
      : CheckMatcher("is to " + DescribeBriefly(tool),
                     [=](const Call& call, std::ostream&) { return tool.Matches(call.tool); }),
        tool_(tool) {}

  void DescribeTo(std::ostream* out) const {
    if (auto* survey = dynamic_cast<detail::MatcherSurvey*>(out)) survey->tools.push_back(tool_);
    CheckMatcher::DescribeTo(out);
  }

 private:
  TextMatcher tool_;
};

class StdinMatcher : public detail::CheckMatcher<Call> {
 public:
  using CheckMatcher::CheckMatcher;

  void DescribeTo(std::ostream* out) const {
    if (auto* survey = dynamic_cast<detail::MatcherSurvey*>(out)) survey->asks_about_stdin = true;
    CheckMatcher::DescribeTo(out);
  }
};

}  // namespace

CallMatcher To(const TextMatcher& tool) { return ToolMatcher(tool); }

CallMatcher ArgsAre(std::initializer_list<TextMatcher> args) {
  return MakeCallMatcher(
      args.size() == 0 ? "has no arguments" : "has exactly the arguments" + DescribeBriefly(args),
      [wanted = std::vector(args)](const Call& call) {
        return std::ranges::equal(call.args, wanted, TextMatches);
      });
}

CallMatcher HasArgs(std::initializer_list<TextMatcher> args) {
  if (args.size() == 0) throw Error("HasArgs({}) would match any call; use ArgsAre({}) for none");
  return MakeCallMatcher("has among its arguments" + DescribeBriefly(args),
                         [wanted = std::vector(args)](const Call& call) {
                           return !std::ranges::search(call.args, wanted, TextMatches).empty();
                         });
}

CallMatcher HasArg(const TextMatcher& arg) { return HasArgs({arg}); }

CallMatcher HasFlag(const std::string& flag) {
  return MakeCallMatcher("has the flag " + flag, [=](const Call& call) {
    return std::any_of(
        call.args.begin(), std::ranges::find(call.args, "--"),
        [&](const std::string& arg) { return arg == flag || arg.starts_with(flag + '='); });
  });
}

CallMatcher HasFlag(const std::string& flag, const TextMatcher& value) {
  return MakeCallMatcher(
      "has the flag " + flag + ' ' + DescribeBriefly(value), [=](const Call& call) {
        return std::ranges::any_of(call.FlagValues(flag),
                                   [&](const std::string& given) { return value.Matches(given); });
      });
}

CallMatcher HasEnv(const std::string& variable, const TextMatcher& value) {
  return MakeCallMatcher("has $" + variable + ' ' + DescribeBriefly(value), [=](const Call& call) {
    const auto found = call.environment.find(variable);
    return found != call.environment.end() && value.Matches(found->second);
  });
}

CallMatcher HasStdin(const TextMatcher& text) {
  return StdinMatcher("has stdin " + DescribeBriefly(text),
                      [=](const Call& call, std::ostream& why) {
                        if (call.input) return detail::MatchText(text, *call.input, "stdin", why);
                        why << "whose stdin was not read: call ReadStdin() on the stub";
                        return false;
                      });
}

CallMatcher IsBounded() {
  return MakeCallMatcher("runs under a timeout",
                         [](const Call& call) { return call.bound.has_value(); });
}

CallMatcher IsBoundedBy(Duration limit, Duration grace) {
  const TimeoutLimits bound{limit, grace};
  return MakeCallMatcher("runs under " + testing::PrintToString(bound),
                         [=](const Call& call) { return call.bound == bound; });
}

CallMatcher StartsAt(const testing::Matcher<Duration>& offset) {
  return MakeCallMatcher("starts at a time that " + Describe(offset),
                         [=](const Call& call) { return offset.Matches(call.time - kEpoch); });
}

CallMatcher StartsAt(Duration offset) { return StartsAt(testing::Eq(offset)); }

}  // namespace whelk
