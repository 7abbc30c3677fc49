// How figures and subjects are put for people.
#pragma once

#include <string>
#include <string_view>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

enum class Unit { kCores, kRatio, kSeconds, kBytesPerSecond, kPerSecond };

// "0.500", "12.5%", "3.25 s", "1.20 MB/s", "40/s". Only zero is shown as zero.
std::string Amount(double value, Unit unit);

// One line that a terminal only shows.
std::string OneLine(std::string_view text);

// "namespace/pod/container" as far as it applies, and the same with " on NODE". Both are one line.
std::string PathOf(const Subject& subject);
std::string NameOf(const Subject& subject);

}  // namespace whelk::rates
