// Finds a generated mutant by its id, so that `whelk add --from` can give it a name.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/mutation/diff/diff.hpp>

namespace whelk {

// Returns the edit that the generated mutant `id` makes. Throws an Error if there is none.
SourceEdit FindGeneratedEdit(const std::string& id, const std::filesystem::path& root);

}  // namespace whelk
