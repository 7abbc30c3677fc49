// Hides words from shfmt that bash accepts but shfmt rejects. shfmt parses every subscript as
// arithmetic, so it rejects `${map[a b]}` and `files=([a-z]*)`, for example.
#pragma once

#include <cstddef>
#include <string>

namespace whelk {

// Overwrites the text that shfmt rejected at `offset` with letters, so no position changes. Returns
// false if that text is not a subscript, a glob or a `${...}`.
bool MaskWordAt(std::string& source, std::size_t offset);

}  // namespace whelk
