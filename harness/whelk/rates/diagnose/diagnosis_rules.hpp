// The thresholds that decide a diagnosis, and the headings under which the outputs show it.
#pragma once

#include <string>

#include <whelk/rates/diagnosis.hpp>

namespace whelk::rates {

// A container is held at its limit if it used at least this share of the limit, and was throttled
// in at least this share of the periods.
inline constexpr double kHeldUsage = 0.8;
inline constexpr double kHeldThrottling = 0.25;
// A container is rarely scheduled if it used less than this share of one core, or of a lower limit.
inline constexpr double kRareUsage = 0.2;
// A node is losing time to steal if steal is at least this share of its CPU time.
inline constexpr double kHighSteal = 0.1;

// Returns the findings as text: "held at its limit, and sandbox node losing time to steal".
std::string Headline(const Diagnosis& diagnosis);

// Returns the subject as text: "tenant/virt-launcher-a on srv1" or "workers on srv1".
std::string WorkerName(const Diagnosis& diagnosis);

}  // namespace whelk::rates
