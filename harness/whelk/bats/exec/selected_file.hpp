// A .bats file in one shell, and those of its tests that are selected to run.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <whelk/bats/parse/test_file.hpp>
#include <whelk/support/environment.hpp>

namespace whelk::bats {

struct SelectedFile {
  std::shared_ptr<const TestFile> file{};
  // The position of the file in the run, counted from 1.
  std::size_t number = 0;
  std::vector<Test> tests{};
  // The names of all tests in the file, selected or not, for $BATS_TEST_NAMES.
  std::vector<std::string> names{};
  // If the top-level code failed, lines that say where and why.
  std::vector<std::string> failure{};

  const ShellInfo* shell = &ShellNamed("bash");
  // The text after each title in a result, such as " [dash]". It is empty if there is one shell.
  std::string title_suffix{};
  // The variables with which a POSIX shell finds the prelude.
  Environment variables{};

  // Returns a name for the files of this entry, which is unique in the run.
  std::string Stem() const;
};

// Writes `code` to `stem`-FILE.src. Returns the variables that tell a shell to run that file and to
// write its output to `stem`.out.
Environment PrepareSource(const SelectedFile& selected, const std::filesystem::path& stem,
                          const std::string& code);

}  // namespace whelk::bats
