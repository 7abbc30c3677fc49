// Turns pairs of captured counters into rates.
#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whelk::rates {

// What a figure is about. A key that does not apply is empty.
struct Subject {
  std::string node{};
  std::string ns{};
  std::string pod{};
  std::string container{};

  auto operator<=>(const Subject&) const = default;
};

// The kind of capture that a figure comes from. Both of the kubelet's give container.cpu.usage.
// kNetwork is a report's capture of cAdvisor's network counters, which says nothing of CPU.
enum class Source { kUnknown, kCadvisor, kProcStat, kSummary, kNetwork };

// The least and the most that a value can be.
struct Bounds {
  double low = 0;
  double high = 0;
};

// One figure, from one pair of consecutive readings or, for a gauge, from one reading.
struct Rate {
  std::string metric{};
  Subject subject{};
  double value = 0;
  // Seconds between the readings. A gauge has none.
  std::optional<double> interval{};
  // Only if the interval is known from the collector's stamps alone.
  std::optional<Bounds> bounds{};
  // Which reading of its series gave it, or was the later of its pair, from 1.
  std::size_t reading = 0;
  // The folder of its report, if the input held several. Figures of two reports are unrelated.
  std::string report{};
  Source source = Source::kUnknown;
};

// A figure that the captures do not allow.
struct Unavailable {
  // Empty if the reason holds for every metric of the subject.
  std::string metric{};
  Subject subject{};
  std::string reason{};
  std::string report{};
  // As in Rate, or 0 if the reason holds for every reading.
  std::size_t reading = 0;
  Source source = Source::kUnknown;
};

struct Rates {
  std::vector<Rate> rates{};
  std::vector<Unavailable> unavailable{};
};

struct Options {
  // As OpenTelemetry's collector takes them: NAME, +NAME or -NAME, several joined by commas.
  std::vector<std::string> feature_gates{};
  // What `kubectl get pods -o json` and `kubectl get nodes -o json` printed. May be empty.
  std::filesystem::path pods{};
  std::filesystem::path nodes{};
};

// Each path is a folder with reports at any depth, or a raw scrape; scrapes come oldest first.
// Throws an Error, with the file and line, for input that cannot be read.
Rates Calculate(const std::vector<std::filesystem::path>& paths, const Options& options = {});

}  // namespace whelk::rates
