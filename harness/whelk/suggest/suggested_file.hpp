// The text of the file of suggested tests. whelk only ever appends to it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <whelk/suggest/search/draft.hpp>

namespace whelk::suggest {

// Returns the file's text, or "" if it does not exist. Throws an Error if whelk did not write it.
std::string ReadSuggestedFile(const std::filesystem::path& file);

struct FileText {
  std::string text{};
  // The title of each draft, which is unique in the file.
  std::vector<std::string> titles{};
};

// Appends the drafts to `existing`, with the top-level code of the files that they come from.
// `file` is relative to the project root.
FileText AppendDrafts(const std::string& existing, const std::vector<Draft>& drafts,
                      const std::filesystem::path& file);

}  // namespace whelk::suggest
