#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <whelk/mutation/run/test_ranker.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Returns the words in lower case, splitting camelCase too. Each pair of adjacent words also counts
// as a word, so that a test which quotes a message ranks higher.
std::set<std::string> WordsOf(std::string_view text) {
  constexpr std::size_t kStem = 6;
  std::set<std::string> words;
  std::string last;
  std::string word;
  const auto end_word = [&] {
    if (word.empty()) return;
    word.resize(std::min(word.size(), kStem));
    if (word.size() > 2) words.insert(word);
    words.insert(last + ' ' + word);
    last = std::exchange(word, {});
  };
  bool after_lower = false;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) == 0 || (after_lower && std::isupper(byte) != 0)) end_word();
    if (std::isalnum(byte) != 0) word += static_cast<char>(std::tolower(byte));
    after_lower = std::islower(byte) != 0;
  }
  end_word();
  return words;
}

// Returns the text from the start of the statement's line to the end of the line after the change.
std::string_view CodeAround(const Candidate& candidate) {
  constexpr std::size_t kLongest = 1000;
  const std::string_view source = *candidate.mutant.source;
  const Edit& edit = candidate.mutant.edit;
  const std::size_t begin = source.substr(0, candidate.statement).rfind('\n') + 1;
  const std::size_t line_end = std::min(source.find('\n', edit.end), source.size() - 1);
  return source.substr(begin, std::min(source.find('\n', line_end + 1) - begin, kLongest));
}

}  // namespace

TestRanker::TestRanker(const std::vector<TestCase>& tests, const fs::path& root)
    : tests_(tests.size()) {
  constexpr std::size_t kLongestTest = 80;
  std::map<fs::path, std::set<std::size_t>> starts;
  for (const TestCase& test : tests) starts[test.file].insert(test.line);
  std::map<fs::path, std::vector<std::string>> texts;
  for (const auto& [file, lines] : starts) {
    texts[file] = Lines(ReadExcerpt(root / file, std::size_t{1} << 26));
  }
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const TestCase& test = tests[index];
    const std::vector<std::string>& lines = texts[test.file];
    const auto next = starts[test.file].upper_bound(test.line);
    const std::size_t end = std::min({next == starts[test.file].end() ? lines.size() : *next - 1,
                                      lines.size(), test.line + kLongestTest});
    std::string text = test.id;
    for (std::size_t line = test.line; line < end; ++line) text += '\n' + lines[line];
    for (const std::string& word : WordsOf(text)) tests_by_word_[word].push_back(index);
  }
}

std::vector<double> TestRanker::Scores(const Candidate& candidate) const {
  std::vector<double> rank(tests_);
  std::set<std::string> words = WordsOf(CodeAround(candidate));
  words.merge(WordsOf(candidate.mutant.file.stem().native()));
  for (const std::string& word : words) {
    const auto found = tests_by_word_.find(word);
    if (found == tests_by_word_.end()) continue;
    const double rarity =
        std::log(static_cast<double>(tests_) / static_cast<double>(found->second.size()));
    for (const std::size_t test : found->second) rank[test] += rarity;
  }
  return rank;
}

}  // namespace whelk
