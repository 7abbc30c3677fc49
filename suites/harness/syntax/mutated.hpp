// Test helpers that apply generated changes to a script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/syntax/changes.hpp>

namespace whelk {

inline std::string WithChange(std::string source, const Change& change) {
  return source.replace(change.begin, change.end - change.begin, change.replacement);
}

// Returns each script that one operator generates from `source`.
inline std::vector<std::string> Mutated(std::string_view operator_name, const std::string& source) {
  std::vector<std::string> scripts;
  for (const Change& change : ListChanges(source, "lib.sh")) {
    if (change.operator_name == operator_name) scripts.push_back(WithChange(source, change));
  }
  return scripts;
}

}  // namespace whelk
