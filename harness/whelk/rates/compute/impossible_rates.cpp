#include <algorithm>
#include <span>
#include <tuple>

#include <fmt/format.h>

#include <whelk/rates/compute/impossible_rates.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// The margin allows for a sample's timestamp not being taken at the same instant as its counter.
constexpr double kTimestampMargin = 1.05;
// These limits are far above the capacity of any network interface.
constexpr double kMaxBytesPerSecond = 1e13;
constexpr double kMaxPacketsPerSecond = 1e11;

bool IsUsage(const Rate& rate) { return rate.metric.ends_with(".cpu.usage"); }

bool NeedsUsage(const Rate& rate) {
  return rate.metric.ends_with("utilization") ||
         IsOneOf(rate.metric, {metric::kLimit, metric::kLimitRatio});
}

// Returns the lowest possible true value. A summary's times are truncated to whole seconds.
double LeastValue(const Rate& rate) {
  if (rate.bounds) return rate.bounds->low;
  if (rate.source != Source::kSummary || !rate.interval) return rate.value;
  return rate.value * *rate.interval / (*rate.interval + 1);
}

// Each of the Exceeds functions returns why a figure is impossible, or nothing if it is possible.

std::optional<std::string> ExceedsMachine(const Rate& rate, double cpus) {
  if (LeastValue(rate) <= (cpus > 0 ? cpus : kMaxCpus) * kTimestampMargin) return std::nullopt;
  if (cpus == 0) return "more CPU time than any machine has";
  return fmt::format("more CPU time than the machine has, with {:g} {}", cpus,
                     cpus == 1 ? "core" : "cores");
}

// Bursts and kernel work can take a container over its quota, but not by this much.
std::optional<std::string> ExceedsQuota(const Rate& usage, std::span<const Rate> figures) {
  const auto limit = std::ranges::find(figures, metric::kLimit, &Rate::metric);
  const bool unchanged = std::ranges::count(figures, metric::kLimitRatio, &Rate::metric) > 0;
  if (limit == figures.end() || !unchanged || LeastValue(usage) <= 2 * limit->value + 1)
    return std::nullopt;
  return fmt::format("far more CPU time than its limit of {:g} allows", limit->value);
}

std::optional<std::string> ExceedsAnyLimit(const Rate& rate, std::span<const Rate> figures,
                                           double cpus) {
  if (rate.metric.starts_with("k8s.pod.network.")) {
    const double most = rate.metric.ends_with("_bytes") ? kMaxBytesPerSecond : kMaxPacketsPerSecond;
    if (LeastValue(rate) <= most) return std::nullopt;
    return "more traffic than any interface carries";
  }
  if (rate.metric == metric::kThrottledTime) return ExceedsMachine(rate, cpus);
  if (!IsUsage(rate)) return std::nullopt;
  const auto excess = ExceedsMachine(rate, cpus);
  return excess ? excess : ExceedsQuota(rate, figures);
}

// Checks the figures of one subject in one reading.
// Clears the metric name of each figure to remove.
void CheckSubject(std::span<Rate> figures, double cpus, std::vector<Unavailable>& reasons) {
  const auto refuse = [&](Rate& rate, std::string reason) {
    reasons.push_back({std::exchange(rate.metric, {}), rate.subject, std::move(reason), rate.report,
                       rate.reading, rate.source});
  };
  bool usage_refused = false;
  for (Rate& rate : figures) {
    if (usage_refused && NeedsUsage(rate)) {
      refuse(rate, "the usage is impossible");
    } else if (const auto excess = ExceedsAnyLimit(rate, figures, cpus)) {
      usage_refused |= IsUsage(rate);
      refuse(rate, "the figure is impossible: the readings show " + *excess);
    }
  }
}

}  // namespace

void CpuCounts::Record(const std::string& report, const std::string& node, double cpus) {
  double& known = captured[{report, node}];
  known = std::max(known, cpus);
}

double CpuCounts::CpusOf(const std::string& report, const std::string& node) const {
  const auto listed = capacities.find(node);
  const auto seen = captured.find({report, node});
  return std::max(listed == capacities.end() ? 0 : listed->second,
                  seen == captured.end() ? 0 : seen->second);
}

void RemoveImpossibleFigures(const CpuCounts& cpu_counts, Rates& results) {
  const auto key = [](const Rate& rate) {
    return std::tie(rate.reading, rate.source, rate.subject, rate.report);
  };
  // The calculators add a usage and the figures that depend on it in one run, the usage first.
  for (auto first = results.rates.begin(); first != results.rates.end();) {
    const auto last = std::find_if(first + 1, results.rates.end(),
                                   [&](const Rate& rate) { return key(rate) != key(*first); });
    CheckSubject({first, last}, cpu_counts.CpusOf(first->report, first->subject.node),
                 results.unavailable);
    first = last;
  }
  std::erase_if(results.rates, [](const Rate& rate) { return rate.metric.empty(); });
}

}  // namespace whelk::rates
