// Measures JSON's nesting before a parser spends memory on it, or a reader its stack.
#pragma once

#include <cstddef>
#include <string_view>

namespace whelk {

// The most lists and objects that are open at once. The text need not be valid.
std::size_t JsonDepth(std::string_view text);

}  // namespace whelk
