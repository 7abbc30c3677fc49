// The functions of suite.hpp that serialise tests, criteria and results.
#include <whelk/suite/suite.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::optional<Outcome> ParseOutcome(std::string_view text) {
  const auto number = ParseNumber<unsigned>(text);
  if (!number || *number > static_cast<unsigned>(Outcome::kTimedOut)) return std::nullopt;
  return static_cast<Outcome>(*number);
}

}  // namespace

std::vector<std::string> TestCriteria::ToWords() const {
  std::vector<std::string> words{matching, not_matching};
  words.insert(words.end(), tags.begin(), tags.end());
  return words;
}

TestCriteria TestCriteria::FromWords(std::span<const std::string> words) {
  if (words.size() < 2) return {};
  return {words[0], words[1], {words.begin() + 2, words.end()}};
}

std::string PackTests(const std::vector<TestCase>& tests) {
  std::string packed;
  for (const TestCase& test : tests) {
    std::vector<std::string> fields{test.id,
                                    test.file,
                                    std::to_string(test.line),
                                    test.handle,
                                    test.title.value_or(test.id),
                                    Pack(test.tags)};
    fields.insert(fields.end(), test.names.begin(), test.names.end());
    packed += Pack({Pack(fields)});
  }
  return packed;
}

std::optional<std::vector<TestCase>> UnpackTests(std::string_view packed) {
  const auto entries = Unpack(packed);
  if (!entries) return std::nullopt;
  std::vector<TestCase> tests;
  for (const std::string& entry : *entries) {
    const auto fields = Unpack(entry).value_or(std::vector<std::string>{});
    if (fields.size() < 6) return std::nullopt;
    tests.push_back({.id = fields[0],
                     .names = {fields.begin() + 6, fields.end()},
                     .file = fields[1],
                     .line = ParseNumber<std::size_t>(fields[2]).value_or(0),
                     .handle = fields[3],
                     .title = fields[4],
                     .tags = Unpack(fields[5]).value_or(std::vector<std::string>{})});
  }
  return tests;
}

std::string PackResult(const TestResult& result) {
  const auto number = [](Outcome outcome) { return std::to_string(static_cast<int>(outcome)); };
  std::vector<std::string> fields{number(result.outcome), std::to_string(result.duration.count()),
                                  result.output,          result.excess,
                                  result.failed_test,     result.unenforced};
  for (const auto& [id, outcome] : result.by_test)
    fields.insert(fields.end(), {id, number(outcome)});
  return Pack(fields);
}

std::optional<TestResult> UnpackResult(std::string_view packed) {
  constexpr std::size_t kFixedFields = 6;
  const auto fields = Unpack(packed).value_or(std::vector<std::string>{});
  if (fields.size() < kFixedFields || fields.size() % 2 != 0) return std::nullopt;
  const auto duration = ParseNumber<std::chrono::nanoseconds::rep>(fields[1]);
  const std::optional<Outcome> outcome = ParseOutcome(fields[0]);
  if (!outcome || !duration) return std::nullopt;
  TestResult result{*outcome,  fields[2], std::chrono::nanoseconds(*duration),
                    fields[3], fields[4], fields[5]};
  for (std::size_t at = kFixedFields; at < fields.size(); at += 2) {
    result.by_test[fields[at]] = ParseOutcome(fields[at + 1]).value_or(Outcome::kCrashed);
  }
  return result;
}

}  // namespace whelk
