// The figures that bear on each pod, with the reasons for those that are missing.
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

// What one source says of one subject. It points into a Rates.
struct Evidence {
  std::vector<const Rate*> rates{};
  std::vector<const Unavailable*> gaps{};

  // The readings that gave a figure, or a reason for the lack of one. Never empty.
  std::set<std::size_t> Readings() const;

  // Null if there is none.
  const Rate* Find(std::string_view metric, std::size_t reading) const;
  const Unavailable* GapIn(std::string_view metric, std::size_t reading) const;

  // The least and the most that a metric was, bounds included.
  std::optional<Bounds> Range(std::string_view metric) const;
};

struct Case {
  // With the container that does the pod's work. Only a node, if its pods could not be read.
  Subject subject{};
  std::string report{};
  // From cAdvisor, and from /proc/stat.
  Evidence container{};
  Evidence node{};
  // Whether it is a worker, as opposed to another pod of a raw scrape or a node on its own.
  bool worker = false;
};

// Calls `visit` for each pod that cAdvisor's rows name, each worker that only a summary names,
// each node whose pods could not be read, and each node of a report that holds only /proc/stat.
void ForEachCase(const Rates& rates, const std::function<void(const Case&)>& visit);

}  // namespace whelk::rates
