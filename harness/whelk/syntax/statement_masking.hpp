// Hides a whole statement from shfmt, if bash accepts the statement but shfmt does not.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <whelk/syntax/shfmt.hpp>

namespace whelk {

// Overwrites the smallest statement around `offset` that shfmt refuses with one word of the same
// length, and returns its place. Returns nothing if there is none. bash must accept `source`.
std::optional<RefusedStatement> MaskStatementAt(std::string& source, std::size_t offset,
                                                const Shfmt& shfmt);

}  // namespace whelk
