// Waits until the user saves a file, for `whelk run --watch`.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <whelk/project/work_tree.hpp>

namespace whelk {

class SaveWatcher {
 public:
  // Records the present state of the editable files below `root`.
  explicit SaveWatcher(std::filesystem::path root);

  // Returns the files that were saved, created or deleted since the previous call. If there are
  // none, it waits for one. Throws Interrupted after an interrupt.
  //
  // A file that changed before the call, and so during a run, may have been written by a test. If
  // that happens to a file in two consecutive runs, the second change is ignored.
  PathSet Wait();

 private:
  PathSet TakeChanges();

  std::filesystem::path root_;
  std::map<std::filesystem::path, std::string> versions_;
  PathSet changed_during_last_run_;
};

}  // namespace whelk
