// Parses the notes that a collector adds to a capture: its times, and whether it is complete.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace whelk::rates {

// The collector's clock before and after a read, in whole epoch seconds.
struct Stamps {
  std::int64_t from = 0;
  std::int64_t to = 0;
};

struct Notes {
  std::optional<Stamps> stamps{};
  // Why the counters cannot be trusted. Empty if no note reports a problem.
  std::string problem{};
  // Whether the file has the closing lines of a capture, which shows that a collector wrote it.
  bool has_footer = false;

  // Parses one line that is not a row of data.
  void Read(std::string_view line);
};

// Whether a line starts with a square bracket or like a sentence. A row of data does neither.
bool LooksLikeNote(std::string_view line);

// Escapes and shortens a line of input, so that it can be shown in a message.
std::string QuotedInput(std::string_view line);

}  // namespace whelk::rates
