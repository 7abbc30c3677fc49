#include <algorithm>

#include <whelk/suite/test_filter.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// An empty list matches only a test with no tags.
bool MeetsTags(std::span<const std::string> tags, std::string_view list) {
  if (Trim(list).empty()) return tags.empty();
  const auto has = [&](std::string_view tag) { return std::ranges::count(tags, tag) > 0; };
  return std::ranges::all_of(Split(list, ','), [&](const std::string& piece) {
    const std::string_view term = Trim(piece);
    return term.starts_with('!') ? !has(Trim(term.substr(1))) : has(term);
  });
}

class FilteredSuite : public Suite {
 public:
  FilteredSuite(std::unique_ptr<Suite> suite, const TestCriteria& criteria)
      : suite_(std::move(suite)), criteria_(criteria), filter_(criteria) {}

  SuiteKind kind() const override { return suite_->kind(); }
  std::string name() const override { return suite_->name(); }
  std::optional<std::filesystem::path> program() const override { return suite_->program(); }

  // The criteria decide which earlier tests run before a test that needs them.
  std::string identity() const override {
    return Pack({suite_->identity(), Pack(criteria_.ToWords())});
  }

  std::vector<TestCase> List(const RunContext& context) const override {
    std::vector<TestCase> tests = suite_->List(context);
    for (TestCase& test : tests) {
      test.filtered_out = !filter_.Keeps(test.title.value_or(test.id), test.tags);
    }
    return tests;
  }

  TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const override {
    RunContext filtered = context;
    filtered.earlier_tests = criteria_;
    return suite_->Run(tests, filtered);
  }

 private:
  std::unique_ptr<Suite> suite_;
  TestCriteria criteria_;
  TestFilter filter_;
};

}  // namespace

TestFilter::TestFilter(const TestCriteria& criteria)
    : criteria_(criteria), matching_(criteria.matching), not_matching_(criteria.not_matching) {}

bool TestFilter::Keeps(const std::string& title, std::span<const std::string> tags) const {
  const auto is_met = [&](const std::string& list) { return MeetsTags(tags, list); };
  return matching_.Finds(title) &&
         (criteria_.not_matching.empty() || !not_matching_.Finds(title)) &&
         (criteria_.tags.empty() || std::ranges::any_of(criteria_.tags, is_met));
}

std::unique_ptr<Suite> Filtered(std::unique_ptr<Suite> suite, const TestCriteria& criteria) {
  if (criteria == TestCriteria{}) return suite;
  return std::make_unique<FilteredSuite>(std::move(suite), criteria);
}

}  // namespace whelk
