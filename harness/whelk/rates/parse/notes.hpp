// What a collector writes beside the counters: when it read them, and whether they are whole.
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
  // Why the counters cannot be trusted. Empty if nothing says so.
  std::string problem{};
  // Whether the lines that end every capture were seen, so that a collector wrote the file.
  bool signed_off = false;

  // Takes in a line that is not data.
  void Read(std::string_view line);
};

// Whether a line is in square brackets or starts as a sentence does, which no row of data can.
bool LooksLikeNote(std::string_view line);

// A line of input, made safe and short enough to show in a reason.
std::string Quotation(std::string_view line);

}  // namespace whelk::rates
