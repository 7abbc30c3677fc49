// The record of results that --filter-status reads, in bats's format and place: .bats/run-logs
// beside the first file. It is kept only if that folder exists.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include <whelk/bats/exec/gather.hpp>

namespace whelk::bats {

class RunLog {
 public:
  explicit RunLog(const Sources& sources);

  // Removes the tests that did not have `status` in the last run. Returns false if there was none.
  bool Filter(std::vector<SelectedFile>& parts, const std::string& status);

  // Any thread may call.
  void Record(const SelectedFile& part, const Test& test, bool passed);

  // Returns false if the folder is there but cannot be written.
  bool Save() const;

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::string text_;
};

}  // namespace whelk::bats
