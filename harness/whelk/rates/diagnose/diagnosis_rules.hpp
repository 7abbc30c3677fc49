// The thresholds of a diagnosis, and how the outputs head one.
#pragma once

#include <string>

#include <whelk/rates/diagnosis.hpp>

namespace whelk::rates {

// Held at its limit: at least this share of the limit used, and of the periods throttled.
inline constexpr double kHeldUsage = 0.8;
inline constexpr double kHeldThrottling = 0.25;
// Rarely scheduled: less than this share used, of one core or of a lower limit.
inline constexpr double kRareUsage = 0.2;
// Losing time to steal: at least this share of the node's CPU time.
inline constexpr double kHighSteal = 0.1;

// "held at its limit, and sandbox node losing time to steal".
std::string Headline(const Diagnosis& diagnosis);

// Whom it is about: "tenant/virt-launcher-a on srv1", "workers on srv1".
std::string WorkerName(const Diagnosis& diagnosis);

}  // namespace whelk::rates
