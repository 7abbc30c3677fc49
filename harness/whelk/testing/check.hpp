// Internal helpers that build GoogleMock matchers from functions. Tests should not use them.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/testing/run_matchers.hpp>

namespace whelk::detail {

// Returns whether the subject matches, and may write why not.
template <typename Subject>
using Check = std::function<bool(const Subject&, std::ostream& why)>;

template <typename Subject>
class CheckMatcher {
 public:
  using is_gtest_matcher = void;

  CheckMatcher(std::string description, Check<Subject> check)
      : description_(std::move(description)), check_(std::move(check)) {}

  bool MatchAndExplain(const Subject& subject, std::ostream* why) const {
    std::ostream nowhere(nullptr);
    return check_(subject, why != nullptr ? *why : nowhere);
  }
  void DescribeTo(std::ostream* out) const { *out << description_; }
  void DescribeNegationTo(std::ostream* out) const { *out << "not (" << description_ << ')'; }

 private:
  std::string description_;
  Check<Subject> check_;
};

template <typename Subject>
std::string Describe(const testing::Matcher<Subject>& matcher) {
  return testing::DescribeMatcher<Subject>(matcher);
}

// Returns the quoted strings in a description. GoogleMock has no other way to tell what a matcher
// looks for.
std::vector<std::string> Quotations(const std::string& description);

// The matcher fails without calling `check` if the run did not end by itself.
RunMatcher MakeRunMatcher(std::string description, Check<RunResult> check);

// Matches text. On a mismatch, writes the most similar line or the end of the text to `why`.
bool MatchText(const TextMatcher& matcher, const std::string& text, const std::string& name,
               std::ostream& why);

}  // namespace whelk::detail
