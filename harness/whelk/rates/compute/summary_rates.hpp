// CPU figures from the kubelet's summary, by the rules of OpenTelemetry's kubeletstats receiver.
#pragma once

#include <map>
#include <optional>
#include <string>

#include <whelk/rates/compute/rate_sink.hpp>
#include <whelk/rates/parse/resources.hpp>
#include <whelk/rates/parse/summary.hpp>

namespace whelk::rates {

class SummaryRates {
 public:
  // Throws an Error for an unknown gate, or a file of pods or nodes that cannot be read.
  explicit SummaryRates(const Options& options);

  // What one reading gives by itself.
  void AddGauges(const Summary& summary, const RateSink& sink) const;

  // What needs two. The earlier reading is the baseline whether or not it gave a rate.
  void AddPair(const Summary& earlier, const Summary& later, const RateSink& sink) const;

  // Each node's cores, from the file of nodes.
  const std::optional<std::map<std::string, double>>& capacities() const { return capacities_; }

 private:
  // Files a usage, and its share of each divisor that is known.
  void AddUsage(const Summary::Key& key, const Figure& usage, const RateSink& sink) const;

  bool scrape_based_ = false;
  std::optional<Pods> pods_;
  std::optional<std::map<std::string, double>> capacities_;
};

}  // namespace whelk::rates
