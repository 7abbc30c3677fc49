// The file assertions of `bats_load_library whelk`. Each throws an Error that says what is wrong,
// and none passes when there is nothing to check.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace whelk::bats {

void AssertArtifact(const std::filesystem::path& directory, std::span<const std::string> args);
void RefuteArtifact(const std::filesystem::path& directory, std::span<const std::string> args);
void RefuteEmptyDirectory(const std::filesystem::path& directory,
                          std::span<const std::string> args);

}  // namespace whelk::bats
