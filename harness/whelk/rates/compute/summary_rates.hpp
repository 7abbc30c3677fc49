// Computes CPU figures from the kubelet's summary, as OpenTelemetry's kubeletstats receiver does.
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
  // Throws an Error for an unknown feature gate, or an unreadable --pods or --nodes file.
  explicit SummaryRates(const Options& options);

  // Adds the figures that need only one reading.
  void AddGauges(const Summary& summary, const RateSink& sink) const;

  // Adds the figures that need two readings. The earlier reading is the baseline even if it gave no
  // rate itself.
  void AddPair(const Summary& earlier, const Summary& later, const RateSink& sink) const;

  // Each node's number of cores, from the --nodes file.
  const std::optional<std::map<std::string, double>>& capacities() const { return capacities_; }

 private:
  // Records a usage, and its ratio to each limit, request or capacity that is known.
  void AddUsage(const Summary::Key& key, const Figure& usage, const RateSink& sink) const;

  bool scrape_based_ = false;
  std::optional<Pods> pods_;
  std::optional<std::map<std::string, double>> capacities_;
};

}  // namespace whelk::rates
