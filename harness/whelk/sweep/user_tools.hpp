// Every program on the user's PATH, behind a stub that hands each call on.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/sandbox/stubs/stub_directory.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/sweep/project_copy.hpp>

namespace whelk {

// `sleep`, `date` and `timeout` are the virtual ones, unless the user has scripts of those names.
class UserTools {
 public:
  // A script on PATH is one tool, whose own calls get no faults, unless it is among the `subjects`.
  // Programs that belong to the project are run from `copy`.
  UserTools(const std::vector<std::string>& subjects, const ProjectCopy& copy);

  // To go in front of PATH.
  StubDirectory& stubs() { return stubs_; }

  // Notes the state of the folder, and says whether it has changed since. A run may write in it,
  // as it has to reach the socket there.
  void RecordState();
  bool WasChanged() const;

 private:
  TempDir holder_;
  StubDirectory stubs_{holder_.path() / "bin"};
  std::filesystem::file_time_type marked_;
};

}  // namespace whelk
