// Parses one row of Prometheus's text exposition format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::rates {

// The string views point into the line that was parsed.
struct ExpositionRow {
  struct Label {
    std::string_view name;
    // The value with its escape sequences. Unescape decodes them.
    std::string_view value;
  };

  std::string_view name;
  std::vector<Label> labels;
  // A long double represents every 64-bit integer exactly.
  long double value = 0;
  std::optional<std::int64_t> milliseconds;

  // Replaces this row with `line`, reusing its memory. Returns the syntax error, if there is one.
  std::optional<std::string_view> Parse(std::string_view line);
};

// Decodes the escape sequences in a label's value, and appends the result to `into`.
void Unescape(std::string_view value, std::string& into);

}  // namespace whelk::rates
