// Parses the quantities and times of the Kubernetes API, for both the rates and the mocks.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace whelk {

// Parses a quantity such as "2", "500m" or "16Gi". The result may be negative.
std::optional<double> ParseQuantity(std::string_view text);

// Parses an RFC 3339 time up to the year 2200. Go's zero time, and any other time before 1970,
// becomes the Unix epoch.
std::optional<std::chrono::sys_time<std::chrono::nanoseconds>> ParseTimestamp(
    std::string_view text);

}  // namespace whelk
