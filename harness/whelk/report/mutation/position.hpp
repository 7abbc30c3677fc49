// Converts between byte offsets in a source and the lines and columns that reports use.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Lines and columns count from 1. A column is a UTF-16 code unit, as in editors and browsers.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};

// Converts in logarithmic time. The source must outlive the table.
class LineTable {
 public:
  explicit LineTable(std::string_view source);

  Position PositionAt(std::size_t offset) const;

  // The inverse of PositionAt. Returns nothing if the source has no such position.
  std::optional<std::size_t> OffsetAt(Position position) const;

 private:
  std::string_view source_;
  std::vector<std::size_t> starts_{0};
};

// These return where a mutant's edit starts and ends. They keep the table of the last source, so
// they are quick for consecutive mutants of one file.
Position StartOf(const Mutant& mutant);
Position EndOf(const Mutant& mutant);

// With U+FFFD for each byte that is not UTF-8. Every position stays as it was.
std::string ValidUtf8(std::string_view bytes);

}  // namespace whelk
