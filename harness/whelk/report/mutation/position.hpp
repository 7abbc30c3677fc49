// Converts between byte offsets in a source and the lines and columns that reports use.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace whelk {

// Lines and columns count from 1. A column is a UTF-16 code unit, as in editors and browsers.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};
Position PositionAt(std::string_view source, std::size_t offset);

// The inverse of PositionAt. Returns nothing if the source has no such position.
std::optional<std::size_t> OffsetAt(std::string_view source, Position position);

// With U+FFFD for each byte that is not UTF-8. Every position stays as it was.
std::string ValidUtf8(std::string_view bytes);

}  // namespace whelk
