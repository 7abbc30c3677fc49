// Finds out whether a call matcher asks about calls that a run's journal cannot hold.
#pragma once

#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include <whelk/sandbox/run_result.hpp>
#include <whelk/testing/call_matchers.hpp>

namespace whelk::detail {

// Describing a matcher is the only way to visit every part of AllOf, AnyOf and Not. A part that is
// described to this stream also records what it examines.
struct MatcherSurvey : std::ostringstream {
  // The tool matcher of each To(...) that is not negated.
  std::vector<TextMatcher> tools;
  bool asks_about_stdin = false;
};

// Explains why the journal may lack matching calls, and what to do. Returns nothing if the journal
// is complete for this matcher. A matcher that does not depend on the tool's name, such as HasArg,
// is assumed to concern only journalled tools.
std::optional<std::string> WhyCallsMayBeUnseen(const RunResult& run, const CallMatcher& matcher);

}  // namespace whelk::detail
