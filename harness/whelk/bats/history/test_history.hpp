// Stores the last result of each .bats test, and the files that it read, in the user's cache.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/options.hpp>

namespace whelk::bats {

struct TestRecord {
  bool passed = false;
  // The absolute paths that the test opened or listed, if they are known.
  std::optional<std::set<std::string>> reads{};
  // A digest of the content that those files and the test's own file had.
  std::string digest{};
};

class TestHistory {
 public:
  // Nothing is stored if `cache_home` is empty. Options that can change a test's result have their
  // own records, and so has each shell.
  TestHistory(std::filesystem::path cache_home, const Options& options);

  // Returns null if the test has no record.
  const TestRecord* Find(const SelectedFile& file, const Test& test);

  void Set(const SelectedFile& file, const Test& test, bool passed,
           std::optional<std::set<std::string>> reads);

  // Whether the files that the test read still have the recorded content.
  bool IsCurrent(const SelectedFile& file, const TestRecord& record);

  // Writes the records of the files for which Set was called.
  void Save() const;

 private:
  struct FileRecords {
    std::map<std::string, TestRecord> by_test{};
    bool modified = false;
  };

  FileRecords& RecordsOf(const SelectedFile& file);
  std::string DigestOf(const SelectedFile& file, const std::set<std::string>& reads);

  std::filesystem::path cache_home_;
  std::string settings_;
  // By the file in the cache that stores them.
  std::map<std::filesystem::path, FileRecords> files_;
  std::map<std::string, std::string> digests_;
};

}  // namespace whelk::bats
