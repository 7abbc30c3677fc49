// Reads CPU limits, requests and node capacities from the output of `kubectl get -o json`. All
// values are in cores, and 0 means not set.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/parse/summary.hpp>

namespace whelk::rates {

struct CpuResources {
  double limit = 0;
  double request = 0;
};

struct PodResources {
  CpuResources whole{};
  std::map<std::string, CpuResources> containers{};
};

class Pods {
 public:
  // Reads one pod or a list of pods. Throws an Error with the line number for any other content.
  explicit Pods(const std::filesystem::path& file);

  // Looks up a pod by UID, or by name if a UID is missing. Returns null if there is no such pod.
  const PodResources* Find(const Summary::Key& key) const;

 private:
  struct Entry {
    std::string uid;
    PodResources resources;
  };

  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_uid_;
  std::map<std::pair<std::string, std::string>, std::size_t> by_name_;
};

// Reads each node's capacity from one node or a list of nodes. Throws an Error for other content.
std::map<std::string, double> ReadCapacities(const std::filesystem::path& file);

}  // namespace whelk::rates
