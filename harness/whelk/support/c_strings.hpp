// Argument vectors for exec. Header-only, since the static helper programs use it too.
#pragma once

#include <string>
#include <vector>

namespace whelk {

// Null-terminated pointers into `strings`, which must outlive them.
inline std::vector<char*> CStrings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace whelk
