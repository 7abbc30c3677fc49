// Finds a generated mutant again by its id, so that it can be given a name.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/mutation/diff/diff.hpp>

namespace whelk {

// What the generated mutant `id` does to its file. Throws an Error if there is no such mutant.
SourceEdit FindGeneratedEdit(const std::string& id, const std::filesystem::path& root);

}  // namespace whelk
