// Diagnoses why each worker was slow, from computed rates. docs/rates.md gives the rules.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

enum class Finding { kHeldAtLimit, kRarelyScheduled, kSteal, kNoneOfThese, kCannotTell };

// Returns text such as "held at its limit". Stored reports contain it, so it must not change.
std::string_view Name(Finding finding);
void PrintTo(Finding finding, std::ostream* out);

struct Diagnosis {
  // The pod with the diagnosed container, or only a node if its workers could not be read.
  Subject worker{};
  std::string report{};
  // Either one or more causes, or kNoneOfThese or kCannotTell alone.
  std::vector<Finding> findings{};
  // Sentences that say what was measured, what is unknown and why, and which rules applied.
  std::vector<std::string> figures{};
  std::vector<std::string> unknowns{};
  std::vector<std::string> rules{};
};

// Returns a diagnosis for each worker, and for any other pod that is held at its limit, sorted by
// report, node and name.
std::vector<Diagnosis> Diagnose(const Rates& rates);

}  // namespace whelk::rates
