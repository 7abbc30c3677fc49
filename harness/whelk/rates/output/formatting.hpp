// Formats values and subject names for the human-readable outputs of `whelk rates`.
#pragma once

#include <string>
#include <string_view>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

enum class Unit { kCores, kRatio, kSeconds, kBytesPerSecond, kPerSecond };

// Returns text such as "0.500", "12.5%", "3.2 s", "1.2 MB/s" or "40/s". Only zero is shown as 0.
std::string FormatAmount(double value, Unit unit);

// Escapes newlines and control characters, so that the text is one line that is safe to print.
std::string OneLine(std::string_view text);

// PathOf returns "namespace/pod/container" without the empty parts, and NameOf adds " on NODE".
// Both return one line.
std::string PathOf(const Subject& subject);
std::string NameOf(const Subject& subject);

}  // namespace whelk::rates
