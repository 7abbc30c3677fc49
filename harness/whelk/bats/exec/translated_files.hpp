// The files other than tests that POSIX shells source through whelk: the prelude, the suite's hooks
// and what `load` finds. Each is translated once, so that a failure in it has a line.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <whelk/bats/parse/test_file.hpp>

namespace whelk::bats {

// This class is thread-safe.
class TranslatedFiles {
 public:
  struct Entry {
    std::shared_ptr<const TestFile> file{};
    // The translation, which the shell sources.
    std::filesystem::path source{};
  };

  // The translations are written to `directory`, and call `marker` if it is not empty.
  TranslatedFiles(std::filesystem::path directory, std::string marker);

  // Returns the path of the translation of the file's present content.
  std::filesystem::path Translate(const std::filesystem::path& path);

  // The entry at index i has the script number i + 1.
  std::vector<Entry> entries() const;

 private:
  std::filesystem::path directory_;
  std::string marker_;

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::vector<std::string> contents_;
};

}  // namespace whelk::bats
