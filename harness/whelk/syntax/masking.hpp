// Hides from shfmt the words that bash accepts and it does not. It reads every subscript as
// arithmetic, so `${map[a b]}` and `files=([a-z]*)` are among them.
#pragma once

#include <cstddef>
#include <string>

namespace whelk {

// Writes letters over what shfmt complained of at `offset`, which keeps every position. Returns
// false if that is no subscript, glob or `${...}`.
bool MaskWordAt(std::string& source, std::size_t offset);

}  // namespace whelk
