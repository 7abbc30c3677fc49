// Converts strings to the pointer array that exec takes. It is header-only because the static
// helper programs use it too.
#pragma once

#include <string>
#include <vector>

namespace whelk {

// Returns a null-terminated array of pointers into `strings`, which must outlive the array.
inline std::vector<char*> CStrings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace whelk
