// Fuzzes the rate calculator with two readings of /proc/stat, and a collector's notes.
#include "readings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return whelk::fuzz::CalculatePair(data, size, "cpu");
}
