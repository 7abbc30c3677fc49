// Says why each worker was slow, by the rules in docs/rates.md.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// Held at its limit: at least this share of the limit used, and of the periods throttled.
inline constexpr double kHeldUsage = 0.8;
inline constexpr double kHeldThrottling = 0.25;
// Rarely scheduled: less than this share used, of one core or of a lower limit.
inline constexpr double kRareUsage = 0.2;
// Losing time to steal: at least this share of the node's CPU time.
inline constexpr double kHighSteal = 0.1;

enum class Finding { kHeldAtLimit, kRarelyScheduled, kSteal, kNoneOfThese, kCannotTell };

// "held at its limit". Stored reports hold these words.
std::string_view Name(Finding finding);
void PrintTo(Finding finding, std::ostream* out);

struct Diagnosis {
  // With the container that was judged. Only a node, if its workers could not be read.
  Subject worker{};
  std::string report{};
  // One cause or several; else kNoneOfThese or kCannotTell alone.
  std::vector<Finding> findings{};
  // Sentences: what was measured, what is not known and why, and the rules that decided.
  std::vector<std::string> figures{};
  std::vector<std::string> unknowns{};
  std::vector<std::string> rules{};
};

// One for each worker, and for any other pod that is held at its limit; by report, node and name.
std::vector<Diagnosis> Diagnose(const Rates& rates);

// "held at its limit, and sandbox node losing time to steal".
std::string Headline(const Diagnosis& diagnosis);

// Whom it is about: "tenant/virt-launcher-a on srv1", "workers on srv1".
std::string WorkerName(const Diagnosis& diagnosis);

}  // namespace whelk::rates
