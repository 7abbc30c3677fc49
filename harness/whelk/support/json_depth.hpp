// Measures the nesting of JSON, so that input can be refused before it exhausts memory or stack.
#pragma once

#include <cstddef>
#include <string_view>

namespace whelk {

// Returns the deepest nesting of arrays and objects. The text need not be valid JSON.
std::size_t JsonDepth(std::string_view text);

}  // namespace whelk
