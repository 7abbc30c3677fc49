// Reads each project file once, and keeps what the cache needs to know about its content.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include <whelk/mutation/cache/machine_inputs.hpp>
#include <whelk/mutation/cache/name_references.hpp>
#include <whelk/project/tree_manifest.hpp>
#include <whelk/syntax/code_parts.hpp>

namespace whelk {

// What is known about a file, or about one part of a script.
struct Content {
  // Covers the bytes, and the variables and outside files that they name.
  std::string digest{};
  // Only the words that occur in the name of some project file.
  std::set<std::string> words{};
  bool reads_times = false;
};

struct IndexedPart : CodePart {
  std::size_t first_line = 0;
  Content content{};
  NameReferences references{};
};

// It is not safe to use one index from several threads at once.
class ContentIndex {
 public:
  ContentIndex(const MachineInputs& machine, const TreeManifest& manifest);

  const Content& Whole(const std::filesystem::path& file);
  const NameReferences& References(const std::filesystem::path& file);

  // Returns no parts if the file cannot be parsed, or if its behaviour depends on line numbers.
  const std::vector<IndexedPart>& Parts(const std::filesystem::path& file);

  Content Analyse(const std::string& bytes) const;

 private:
  const MachineInputs& machine_;
  std::unordered_set<std::string> words_in_names_;
  std::map<std::filesystem::path, Content> whole_;
  std::map<std::filesystem::path, NameReferences> references_;
  std::map<std::filesystem::path, std::vector<IndexedPart>> parts_;
};

}  // namespace whelk
