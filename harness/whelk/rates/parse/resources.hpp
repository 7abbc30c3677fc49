// The CPU limits, requests and capacities in kubectl's JSON. All are in cores, and 0 if not set.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/parse/summary.hpp>

namespace whelk::rates {

struct Allowance {
  double limit = 0;
  double request = 0;
};

struct PodResources {
  Allowance whole{};
  std::map<std::string, Allowance> containers{};
};

class Pods {
 public:
  // Reads a list of pods, or one. Throws an Error, with the line, for anything else.
  explicit Pods(const std::filesystem::path& file);

  // By UID, or by name where a UID is lacking. Null if the file has no such pod.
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

// Each node's capacity, from a list of nodes or from one. Throws as Pods does.
std::map<std::string, double> ReadCapacities(const std::filesystem::path& file);

// A Kubernetes quantity such as "2", "0.5" or "250m".
std::optional<double> ParseQuantity(std::string_view text);

}  // namespace whelk::rates
