#include <algorithm>
#include <array>
#include <stdexcept>

#include <whelk/rates/metrics.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr Column OfContainer(const char* name, const char* heading, Unit unit,
                             const char* meaning) {
  return {name, Section::kContainers, heading, unit, meaning};
}
constexpr Column OfSummary(const char* name, const char* heading, Unit unit, const char* meaning) {
  return {name, Section::kSummary, heading, unit, meaning};
}
constexpr Column OfNode(const char* name, const char* heading) {
  return {name, Section::kNodes, heading, Unit::kRatio,
          "Share of the node's CPU time, from 0 to 1, in that column of /proc/stat."};
}
constexpr Column OfNetwork(const char* name, Section section, const char* heading,
                           Unit unit = Unit::kPerSecond) {
  return {name, section, heading, unit, "Growth each second of that network counter of the pod."};
}

constexpr auto kUsageMeaning = "CPU used, in cores.";
constexpr auto kTimeMeaning = "CPU seconds used since the start.";
constexpr auto kOfLimitMeaning = "CPU used over the CPU limit.";
constexpr auto kOfRequestMeaning = "CPU used over the CPU request.";
constexpr auto kOfNodeMeaning = "CPU used over the node's capacity.";

constexpr std::array kAllColumns{
    OfContainer(metric::kContainerUsage, "cores", Unit::kCores, kUsageMeaning),
    OfContainer(metric::kLimit, "limit", Unit::kCores, "The CPU limit, in cores."),
    OfContainer(metric::kLimitRatio, "of limit", Unit::kRatio, kOfLimitMeaning),
    OfContainer(metric::kThrottledRatio, "throttled", Unit::kRatio,
                "Share of CFS periods, from 0 to 1, in which the container was throttled."),
    OfContainer(metric::kThrottledTime, "throttled s/s", Unit::kCores,
                "Seconds for which the container was throttled, each second."),

    OfNode(metric::kUserRatio, "user"),
    OfNode(metric::kNiceRatio, "nice"),
    OfNode(metric::kSystemRatio, "system"),
    OfNode(metric::kIdleRatio, "idle"),
    OfNode(metric::kIowaitRatio, "iowait"),
    OfNode(metric::kIrqRatio, "irq"),
    OfNode(metric::kSoftirqRatio, "softirq"),
    OfNode(metric::kStealRatio, "steal"),

    OfNetwork(metric::kReceiveBytes, Section::kReceived, "bytes", Unit::kBytesPerSecond),
    OfNetwork(metric::kReceivePackets, Section::kReceived, "packets"),
    OfNetwork(metric::kReceiveDropped, Section::kReceived, "dropped"),
    OfNetwork(metric::kReceiveErrors, Section::kReceived, "errors"),
    OfNetwork(metric::kTransmitBytes, Section::kTransmitted, "bytes", Unit::kBytesPerSecond),
    OfNetwork(metric::kTransmitPackets, Section::kTransmitted, "packets"),
    OfNetwork(metric::kTransmitDropped, Section::kTransmitted, "dropped"),
    OfNetwork(metric::kTransmitErrors, Section::kTransmitted, "errors"),

    OfSummary(metric::kContainerUsage, "cores", Unit::kCores, kUsageMeaning),
    OfSummary(metric::kPodUsage, "cores", Unit::kCores, kUsageMeaning),
    OfSummary(metric::kNodeUsage, "cores", Unit::kCores, kUsageMeaning),
    OfSummary(metric::kSystemContainerUsage, "cores", Unit::kCores, kUsageMeaning),
    OfSummary(metric::kContainerLimitUtilization, "of limit", Unit::kRatio, kOfLimitMeaning),
    OfSummary(metric::kPodLimitUtilization, "of limit", Unit::kRatio, kOfLimitMeaning),
    OfSummary(metric::kContainerRequestUtilization, "of request", Unit::kRatio, kOfRequestMeaning),
    OfSummary(metric::kPodRequestUtilization, "of request", Unit::kRatio, kOfRequestMeaning),
    OfSummary(metric::kContainerNodeUtilization, "of node", Unit::kRatio, kOfNodeMeaning),
    OfSummary(metric::kPodNodeUtilization, "of node", Unit::kRatio, kOfNodeMeaning),
    OfSummary(metric::kContainerTime, "CPU time", Unit::kSeconds, kTimeMeaning),
    OfSummary(metric::kPodTime, "CPU time", Unit::kSeconds, kTimeMeaning),
    OfSummary(metric::kNodeTime, "CPU time", Unit::kSeconds, kTimeMeaning),
    OfSummary(metric::kSystemContainerTime, "CPU time", Unit::kSeconds, kTimeMeaning),
};

bool Shows(const Column& column, Source source, std::string_view metric_name) {
  Source own = column.section == Section::kNodes ? Source::kProcStat : Source::kCadvisor;
  if (column.section == Section::kSummary) own = Source::kSummary;
  if (source == Source::kNetwork && Contains(column.metric, ".network.")) own = source;
  return (source == own || source == Source::kUnknown) && column.metric == metric_name;
}

}  // namespace

std::string_view Title(Section section) {
  // The titles are in the order of Section.
  constexpr std::array kTitles{"CPU of containers, from cAdvisor",
                               "CPU time of nodes, from /proc/stat",
                               "CPU, from the kubelet's summary", "Network received, from cAdvisor",
                               "Network sent, from cAdvisor"};
  return kTitles.at(static_cast<std::size_t>(section));
}

std::span<const Column> Columns() { return kAllColumns; }

const Column& ColumnOf(const Rate& rate) {
  // A network capture may also contain CPU rows.
  const Source source = rate.source == Source::kNetwork ? Source::kCadvisor : rate.source;
  for (const Column& column : kAllColumns) {
    if (Shows(column, source, rate.metric)) return column;
  }
  throw std::logic_error("no column shows the metric " + rate.metric);
}

bool CanGive(Source source, std::string_view metric_name) {
  return std::ranges::any_of(
      kAllColumns, [&](const Column& column) { return Shows(column, source, metric_name); });
}

SourceNames::SourceNames(const Rates& rates) {
  const auto has = [&](Source source) {
    const auto is_from = [&](const auto& entry) { return entry.source == source; };
    return std::ranges::any_of(rates.rates, is_from) ||
           std::ranges::any_of(rates.unavailable, is_from);
  };
  both_ = has(Source::kCadvisor) && has(Source::kSummary);
}

std::string_view SourceNames::Of(std::string_view metric_name, Source source) const {
  if (!both_ || metric_name != metric::kContainerUsage) return {};
  return source == Source::kSummary ? "summary" : "cadvisor";
}

bool HasAnyRate(const Rates& rates) {
  return std::ranges::any_of(rates.rates,
                             [](const Rate& rate) { return !rate.metric.ends_with(".cpu.time"); });
}

}  // namespace whelk::rates
