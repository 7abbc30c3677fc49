// Chooses tests by title and tag, for `whelk run` and `whelk mutate`.
#pragma once

#include <memory>
#include <span>
#include <string>

#include <whelk/suite/suite.hpp>
#include <whelk/support/regex.hpp>

namespace whelk {

class TestFilter {
 public:
  // Throws an Error if a regular expression is invalid.
  explicit TestFilter(const TestCriteria& criteria);

  bool Keeps(const std::string& title, std::span<const std::string> tags) const;

 private:
  TestCriteria criteria_;
  Regex matching_;
  Regex not_matching_;
};

// Returns a suite whose list marks the tests that do not meet `criteria` as filtered out.
std::unique_ptr<Suite> Filtered(std::unique_ptr<Suite> suite, const TestCriteria& criteria);

}  // namespace whelk
