// Says why each worker was slow, by the rules in docs/rates.md.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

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

}  // namespace whelk::rates
