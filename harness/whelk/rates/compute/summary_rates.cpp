#include <array>

#include <fmt/format.h>

#include <whelk/rates/compute/summary_rates.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr std::string_view kScrapeBasedGate = "receiver.kubeletstats.cpuUsageScrapeBased";
constexpr long double kNano = 1e9L;
constexpr std::string_view kListedTwice =
    "it is listed twice, and the start times do not show which entry is running";

struct LevelMetrics {
  std::string_view usage{}, time{}, of_limit{}, of_request{}, of_node{};
};

const LevelMetrics& MetricsOf(const Summary::Key& key) {
  // The entries are in the order of Summary::Level.
  static constexpr std::array kLevels{
      LevelMetrics{metric::kNodeUsage, metric::kNodeTime},
      LevelMetrics{metric::kSystemContainerUsage, metric::kSystemContainerTime},
      LevelMetrics{metric::kPodUsage, metric::kPodTime, metric::kPodLimitUtilization,
                   metric::kPodRequestUtilization, metric::kPodNodeUtilization},
      LevelMetrics{metric::kContainerUsage, metric::kContainerTime,
                   metric::kContainerLimitUtilization, metric::kContainerRequestUtilization,
                   metric::kContainerNodeUtilization}};
  return kLevels.at(static_cast<std::size_t>(key.level));
}

RateSink SinkFor(const Summary& summary, const Summary::Key& key, const RateSink& sink) {
  return sink.ForSubject({summary.node, key.ns, key.pod, key.container});
}

Figure FromNano(std::uint64_t count) { return {static_cast<double>(count / kNano)}; }

// If the gate is given more than once, the last occurrence wins.
bool IsScrapeBased(const std::vector<std::string>& lists) {
  bool enabled = false;
  for (const std::string& list : lists) {
    for (const std::string& entry : Split(list, ',')) {
      std::string_view name = Trim(entry);
      if (name.empty()) continue;
      enabled = !name.starts_with('-');
      if (name.starts_with('-') || name.starts_with('+')) name.remove_prefix(1);
      if (name != kScrapeBasedGate) {
        throw Error(fmt::format("unknown feature gate '{}'; the only one is {}", Printable(name),
                                kScrapeBasedGate));
      }
    }
  }
  return enabled;
}

// Returns the reason why two samples of one key give no usage, if there is one.
std::optional<std::string_view> UsageProblem(const Summary::Cpu* before,
                                             const Summary::Cpu& after) {
  const auto whole = [](const Summary::Cpu& cpu) { return cpu.time && cpu.core_nanoseconds; };
  if (after.ambiguous || (before != nullptr && before->ambiguous)) return kListedTwice;
  if (!whole(after)) return "the reading lacks its CPU counter or the counter's time";
  if (before == nullptr || !whole(*before)) return "this is its first sample, and a rate needs two";
  if (before->start && after.start && before->start != after.start) {
    return "it restarted between the readings: its startTime changed";
  }
  if (after.time == before->time) return "its time is stale: the same sample was read twice";
  if (after.time < before->time) return "its time went back; give the oldest reading first";
  if (after.core_nanoseconds < before->core_nanoseconds) {
    return "its counter fell, as it does after a restart";
  }
  return std::nullopt;
}

}  // namespace

SummaryRates::SummaryRates(const Options& options)
    : scrape_based_(IsScrapeBased(options.feature_gates)) {
  if (!options.pods.empty()) pods_.emplace(options.pods);
  if (!options.nodes.empty()) capacities_ = ReadCapacities(options.nodes);
}

void SummaryRates::AddGauges(const Summary& summary, const RateSink& sink) const {
  sink.Reserve(summary.cpus.size() * (2 + (pods_ ? 2 : 0) + (capacities_ ? 1 : 0)));
  for (const auto& [key, cpu] : summary.cpus) {
    const RateSink entry = SinkFor(summary, key, sink);
    if (cpu.ambiguous) {
      entry.AddUnavailable(scrape_based_ ? MetricsOf(key).time : "", std::string(kListedTwice));
      continue;
    }
    if (cpu.core_nanoseconds) entry.Add(MetricsOf(key).time, FromNano(*cpu.core_nanoseconds));
    if (scrape_based_) continue;
    if (cpu.nano_cores) {
      AddUsage(key, FromNano(*cpu.nano_cores), entry);
    } else {
      entry.AddUnavailable(MetricsOf(key).usage, "the kubelet gave no usageNanoCores");
    }
  }
}

void SummaryRates::AddPair(const Summary& earlier, const Summary& later,
                           const RateSink& sink) const {
  if (!scrape_based_) return;
  if (!earlier.node.empty() && !later.node.empty() && earlier.node != later.node) {
    return sink.AddUnavailable("", "the two readings are of different nodes");
  }
  for (const auto& [key, after] : later.cpus) {
    const RateSink entry = SinkFor(later, key, sink);
    const auto found = earlier.cpus.find(key);
    const Summary::Cpu* before = found == earlier.cpus.end() ? nullptr : &found->second;
    if (const auto problem = UsageProblem(before, after)) {
      entry.AddUnavailable(MetricsOf(key).usage, std::string(*problem));
      continue;
    }
    const std::uint64_t used = *after.core_nanoseconds - *before->core_nanoseconds;
    const std::chrono::duration<double> elapsed = *after.time - *before->time;
    AddUsage(key, PerSecond(used / kNano, {elapsed.count()}), entry);
  }
  for (const auto& [key, before] : earlier.cpus) {
    if (later.cpus.contains(key)) continue;
    SinkFor(earlier, key, sink)
        .AddUnavailable(MetricsOf(key).usage, "it is missing from the later reading");
  }
}

void SummaryRates::AddUsage(const Summary::Key& key, const Figure& usage,
                            const RateSink& sink) const {
  const LevelMetrics& names = MetricsOf(key);
  sink.Add(names.usage, usage);
  if (names.of_node.empty()) return;
  const auto add_share = [&](std::string_view name, double divisor) {
    if (divisor > 0) sink.Add(name, DividedBy(usage, divisor));
  };

  if (pods_) {
    const PodResources* pod = pods_->Find(key);
    const bool whole = key.level == Summary::Level::kPod;
    if (pod != nullptr && (whole || pod->containers.contains(key.container))) {
      const CpuResources& cpu = whole ? pod->whole : pod->containers.at(key.container);
      add_share(names.of_limit, cpu.limit);
      add_share(names.of_request, cpu.request);
    } else {
      for (const std::string_view name : {names.of_limit, names.of_request}) {
        sink.AddUnavailable(name, "the --pods file does not list it under this UID");
      }
    }
  }
  if (capacities_) {
    const auto node = capacities_->find(sink.subject.node);
    if (node != capacities_->end() && node->second > 0) {
      add_share(names.of_node, node->second);
    } else {
      sink.AddUnavailable(names.of_node, "the --nodes file gives no CPU capacity for its node");
    }
  }
}

}  // namespace whelk::rates
