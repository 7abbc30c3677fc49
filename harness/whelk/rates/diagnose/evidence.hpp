// Groups the rates, and the reasons for missing rates, by the pod or node to diagnose.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// The entries that one source has for one subject. The pointers refer to a Rates object.
struct Evidence {
  std::vector<const Rate*> rates{};
  std::vector<const Unavailable*> gaps{};

  // Returns the numbers of the readings that gave a figure or a reason. The set is never empty.
  std::set<std::size_t> Readings() const;

  // These return the figure, or the reason why it is missing. They return null if there is none.
  const Rate* Find(std::string_view metric, std::size_t reading) const;
  const Unavailable* GapIn(std::string_view metric, std::size_t reading) const;

  // Returns the lowest and highest value of a metric, including its bounds.
  std::optional<Bounds> Range(std::string_view metric) const;
};

struct SubjectEvidence {
  // The pod with its main container, or only a node if the node's pods could not be read.
  Subject subject{};
  std::string report{};
  // The evidence from cAdvisor and from /proc/stat, respectively.
  Evidence container{};
  Evidence node{};
  // Whether the subject is a worker, rather than another pod of a raw scrape or a node alone.
  bool worker = false;
};

// Calls `visit` for each pod that cAdvisor's rows name, each worker that only a summary names,
// each node whose pods could not be read, and each node of a report that holds only /proc/stat.
void ForEachSubject(const Rates& rates, const std::function<void(const SubjectEvidence&)>& visit);

}  // namespace whelk::rates
