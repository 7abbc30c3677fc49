#include <algorithm>
#include <unordered_set>

#include <whelk/bats/history/affected_tests.hpp>
#include <whelk/project/name_words.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

class ChangeImpact {
 public:
  ChangeImpact(const std::vector<SelectedFile>& files, const PathSet& changed, TestHistory& history)
      : changed_(changed), unopened_(changed), history_(history) {
    std::error_code missing;
    for (const SelectedFile& file : files) {
      unopened_.erase(fs::canonical(file.file->path(), missing));
      for (const Test& test : file.tests) {
        const TestRecord* record = history.Find(file, test);
        if (record == nullptr || !record->reads) continue;
        for (const std::string& path : *record->reads) unopened_.erase(path);
      }
    }
    for (const fs::path& path : unopened_) {
      AddWordsOfName(path.native(), vocabulary_);
    }
    // whelk itself looks for these two files, so no test has read a new one. A changed directory is
    // a submodule, whose files are not recorded.
    affects_all_ = std::ranges::any_of(changed, [&](const fs::path& path) {
      return path.filename() == kProjectFile || path.filename() == kSetupSuiteFile ||
             fs::is_directory(path, missing);
    });
  }

  bool Affects(const SelectedFile& file, const Test& test) {
    // A test that failed may have stopped before it opened all of its files.
    const TestRecord* record = history_.Find(file, test);
    if (record == nullptr || !record->passed || !record->reads) return true;
    if (changed_.empty()) return false;
    // After an edit to one of its files, a test may read other files than those recorded.
    if (affects_all_ || !history_.IsCurrent(file, *record)) return true;

    std::error_code missing;
    std::set<std::string> reads = *record->reads;
    reads.insert(fs::canonical(file.file->path(), missing));
    const auto is_read = [&](const fs::path& path) { return WasOpenedOrListed(path, reads); };
    const auto is_git = [](const std::string& path) { return Contains(path + '/', "/.git/"); };
    return std::ranges::any_of(changed_, is_read) || std::ranges::any_of(reads, is_git) ||
           NamesAnUnopenedFile(reads);
  }

 private:
  // A file in a new or deleted directory changes the listing of the nearest recorded parent.
  bool WasOpenedOrListed(const fs::path& path, const std::set<std::string>& reads) const {
    if (reads.contains(path) || reads.contains(path.parent_path())) return true;
    if (!unopened_.contains(path)) return false;
    for (fs::path parent = path; parent.has_relative_path(); parent = parent.parent_path()) {
      if (reads.contains(parent)) return true;
    }
    return false;
  }

  // No test opened such a file, but a test may check for it, or open it now that it exists.
  bool NamesAnUnopenedFile(const std::set<std::string>& reads) {
    if (unopened_.empty()) return false;
    std::set<std::string> words;
    for (const std::string& path : reads) words.insert(WordsIn(path).begin(), WordsIn(path).end());
    return std::ranges::any_of(
        unopened_, [&](const fs::path& path) { return IsNamedBy(path.native(), words); });
  }

  const std::set<std::string>& WordsIn(const std::string& path) {
    constexpr std::size_t kBytesSearched = std::size_t{4} << 20;
    const auto [found, is_new] = words_.try_emplace(path);
    std::set<std::string>& words = found->second;
    if (!is_new) return words;
    // `load` adds the suffix .bash to a name.
    ForEachWord(ReadExcerpt(path, kBytesSearched) + " bash", [&](const std::string& word) {
      if (vocabulary_.contains(word)) words.insert(word);
    });
    return words;
  }

  const PathSet& changed_;
  PathSet unopened_;
  TestHistory& history_;
  bool affects_all_ = false;
  // The words in the names of the unopened files, and by file, those of them that it contains.
  std::unordered_set<std::string> vocabulary_;
  std::map<std::string, std::set<std::string>> words_;
};

}  // namespace

void KeepAffectedTests(std::vector<SelectedFile>& files, const PathSet& changed,
                       TestHistory& history) {
  ChangeImpact impact(files, changed, history);
  for (SelectedFile& file : files) {
    std::erase_if(file.tests, [&](const Test& test) { return !impact.Affects(file, test); });
  }
}

}  // namespace whelk::bats
