// Finds the tests that a .bats file declares, by running the file's top-level code.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/bats/exec/session.hpp>

namespace whelk::bats {

// Returns an entry with no tests for each shell of the file. Throws an Error if it cannot be read.
std::vector<SelectedFile> ReadTestFile(Session& session, const std::filesystem::path& path,
                                       std::size_t number);

// Returns the same entries with their tests, up to the first whose top-level code fails. Also
// throws an Error if two tests have the same name.
std::vector<SelectedFile> Gather(Session& session, const std::filesystem::path& path,
                                 std::size_t number);

}  // namespace whelk::bats
