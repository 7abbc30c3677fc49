// Reads and writes the log of results that --filter-status uses. As in bats, the log is in
// .bats/run-logs beside the first file, and is written only if that directory exists.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/sources.hpp>

namespace whelk::bats {

// Throws an Error unless `status` is a value of --filter-status.
void CheckStatusFilter(const std::string& status);

class RunLog {
 public:
  explicit RunLog(const Sources& sources);

  // Removes the tests that did not have `status` in the last run. Returns false if no run was
  // logged.
  bool Filter(std::vector<SelectedFile>& files, const std::string& status);

  // Several threads may call this at once.
  void Record(const SelectedFile& selected, const Test& test, bool passed);

  // Returns false if the directory exists but cannot be written.
  bool Save() const;

  const std::filesystem::path& directory() const { return directory_; }

 private:
  std::filesystem::path directory_;
  std::mutex mutex_;
  std::string text_;
};

}  // namespace whelk::bats
