// Estimates which tests concern a piece of code, from the words that they share with it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <whelk/mutation/select/mutant_selection.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

class TestRanker {
 public:
  // Reads each test's text from its file, if the file is available.
  TestRanker(const std::vector<TestCase>& tests, const std::filesystem::path& root);

  // Returns a score of 0 or more for each test. A word has more weight if fewer tests contain it.
  std::vector<double> Scores(const Candidate& candidate) const;

 private:
  std::size_t tests_;
  std::map<std::string, std::vector<std::size_t>> tests_by_word_;
};

}  // namespace whelk
