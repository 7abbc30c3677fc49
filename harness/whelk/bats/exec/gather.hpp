// Learns which tests a file declares, by running its top-level code.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <whelk/bats/exec/session.hpp>
#include <whelk/bats/parse/test_file.hpp>

namespace whelk::bats {

// A file of the run, and the tests of it that are to run.
struct SelectedFile {
  std::shared_ptr<const TestFile> file{};
  // Its place among the files, from 1.
  std::size_t number = 0;
  std::vector<Test> tests{};
  // For $BATS_TEST_NAMES: all that it declares, chosen or not.
  std::vector<std::string> names{};
  // Where and why its top-level code failed, as lines. Empty if it did not.
  std::vector<std::string> failure{};
};

// Throws an Error for a file that cannot be read, or two tests of one name.
SelectedFile Gather(Session& session, const std::filesystem::path& path, std::size_t number);

// The variables that tell a shell which file it runs. It is to read `stem`-FILE.src, which this
// writes, and its output goes to `stem`.out.
Environment PrepareSource(const SelectedFile& selected, const std::filesystem::path& stem,
                          const std::string& code);

}  // namespace whelk::bats
