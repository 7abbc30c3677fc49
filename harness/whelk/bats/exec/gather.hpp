// Finds the tests that a .bats file declares, by running the file's top-level code. Also defines
// SelectedFile, a file with its shell and tests, and writes the source that such a shell runs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <whelk/bats/exec/session.hpp>
#include <whelk/bats/parse/test_file.hpp>

namespace whelk::bats {

// A .bats file in one shell, and those of its tests that are selected to run.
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

// Returns an entry with no tests for each shell of the file. Throws an Error if it cannot be read.
std::vector<SelectedFile> ReadTestFile(Session& session, const std::filesystem::path& path,
                                       std::size_t number);

// Returns the same entries with their tests, up to the first whose top-level code fails. Also
// throws an Error if two tests have the same name.
std::vector<SelectedFile> Gather(Session& session, const std::filesystem::path& path,
                                 std::size_t number);

// Writes `code` to `stem`-FILE.src. Returns the variables that tell a shell to run that file and to
// write its output to `stem`.out.
Environment PrepareSource(const SelectedFile& selected, const std::filesystem::path& stem,
                          const std::string& code);

}  // namespace whelk::bats
