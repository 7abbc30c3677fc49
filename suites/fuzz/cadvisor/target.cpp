// Fuzzes the rate calculator with two scrapes in Prometheus's text format, and a collector's notes.
#include "readings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return whelk::fuzz::CalculatePair(data, size, "container_");
}
