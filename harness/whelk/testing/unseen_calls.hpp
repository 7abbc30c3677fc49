// Finds out whether a call matcher asks about calls that a run's journal cannot hold.
#pragma once

#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include <whelk/sandbox/run_result.hpp>
#include <whelk/testing/call_matchers.hpp>

namespace whelk::detail {

// GoogleMock offers one way to visit every part of AllOf, AnyOf and Not: to have it described. A
// part that is described to this stream also records what it asks about.
struct MatcherSurvey : std::ostringstream {
  // Those of each To(...) that is not negated.
  std::vector<TextMatcher> tools;
  bool asks_about_stdin = false;
};

// Why the run may have made more calls that match than its journal shows, and what to do. Empty if
// the journal is complete for this matcher. One that does not depend on the tool's name, such as
// HasArg, is taken to ask only about journalled tools.
std::optional<std::string> WhyCallsMayBeUnseen(const RunResult& run, const CallMatcher& matcher);

}  // namespace whelk::detail
