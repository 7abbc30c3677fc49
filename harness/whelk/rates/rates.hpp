// The entry point of the rate calculator, which turns pairs of captured counters into rates.
#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whelk::rates {

// The node, pod or container that a figure describes. A field that does not apply is empty.
struct Subject {
  std::string node{};
  std::string ns{};
  std::string pod{};
  std::string container{};

  auto operator<=>(const Subject&) const = default;
};

// The kind of capture that a figure comes from. Both kCadvisor and kSummary give
// container.cpu.usage. kNetwork is a report's capture of cAdvisor's network counters, without CPU.
enum class Source { kUnknown, kCadvisor, kProcStat, kSummary, kNetwork };

// The lowest and highest possible value.
struct Bounds {
  double low = 0;
  double high = 0;
};

// One figure, from one pair of consecutive readings or, for a gauge, from one reading.
struct Rate {
  std::string metric{};
  Subject subject{};
  double value = 0;
  // The seconds between the readings. A gauge has no interval.
  std::optional<double> interval{};
  // Set only if the interval is known from the collector's stamps alone.
  std::optional<Bounds> bounds{};
  // The number of the reading in its series, starting at 1. For a pair, this is the later reading.
  std::size_t reading = 0;
  // The report's directory, if the input had several reports. Different reports are never paired.
  std::string report{};
  Source source = Source::kUnknown;
};

// A figure that cannot be computed from the captures, with the reason.
struct Unavailable {
  // Empty if the reason holds for every metric of the subject.
  std::string metric{};
  Subject subject{};
  std::string reason{};
  std::string report{};
  // The same as Rate::reading, or 0 if the reason applies to every reading.
  std::size_t reading = 0;
  Source source = Source::kUnknown;
};

struct Rates {
  std::vector<Rate> rates{};
  std::vector<Unavailable> unavailable{};
};

struct Options {
  // The syntax is that of OpenTelemetry's collector: NAME, +NAME or -NAME, separated by commas.
  std::vector<std::string> feature_gates{};
  // Optional files with the output of `kubectl get pods -o json` and `kubectl get nodes -o json`.
  std::filesystem::path pods{};
  std::filesystem::path nodes{};
};

// Each path is a directory with reports at any depth, or a raw scrape. Scrapes must be given oldest
// first. Throws an Error with the file and line for input that cannot be read.
Rates Calculate(const std::vector<std::filesystem::path>& paths, const Options& options = {});

}  // namespace whelk::rates
