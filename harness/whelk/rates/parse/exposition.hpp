// One row of Prometheus's text format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::rates {

// Its views point into the line that was parsed.
struct ExpositionRow {
  struct Label {
    std::string_view name;
    // As written: see Unescape.
    std::string_view value;
  };

  std::string_view name;
  std::vector<Label> labels;
  // Wide enough for every 64-bit integer.
  long double value = 0;
  std::optional<std::int64_t> milliseconds;

  // Replaces the row by `line`, reusing its memory. Returns what is wrong, or nothing.
  std::string_view Parse(std::string_view line);
};

// Appends what a label's value stands for.
void Unescape(std::string_view value, std::string& into);

}  // namespace whelk::rates
