// Puts a forwarding stub before every program on the user's PATH, so that a sweep sees each call.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <whelk/sandbox/stubs/stub_directory.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/sweep/command/project_copy.hpp>

namespace whelk {

// `sleep`, `date` and `timeout` are the virtual ones, unless the user has scripts of those names.
class UserTools {
 public:
  // A script on PATH is one tool, whose own calls get no faults, unless it is among the `subjects`.
  // Programs that belong to the project are run from `copy`.
  // With `root_files`, the programs in the standard directories of the private root are tools too.
  UserTools(const std::vector<std::string>& subjects, const ProjectCopy& copy,
            const std::filesystem::path& root_files);

  // The tools, such as fakes, that PATH finds in some other directory than /usr/bin and its like.
  const std::set<std::string>& outside_standard_directories() const { return outside_; }

  // Makes a stub answer for the tool, whether or not there is such a program.
  void Replace(const std::string& tool, const StubDirectory::Entry& stub);

  // The directory to put at the front of PATH.
  StubDirectory& stubs() { return stubs_; }

  // RecordState notes the state of the stub directory, and WasChanged compares against it. A run
  // can write in that directory, because it must reach the socket there.
  void RecordState();
  bool WasChanged() const;

 private:
  TempDir holder_;
  StubDirectory stubs_{holder_.path() / "bin"};
  std::filesystem::file_time_type marked_;
  std::set<std::string> outside_;
};

}  // namespace whelk
