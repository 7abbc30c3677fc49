// Builds rates directly, for tests of the diagnosis and the output formats.
#pragma once

#include <optional>
#include <string>

#include <whelk/rates/metrics.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

inline Subject Guest(const std::string& number = "1") {
  return {"srv" + number, "tenant", "virt-launcher-" + number, "compute"};
}

struct Figures : Rates {
  // Adds a container's CPU figures. A container without a limit is uncapped.
  Figures& Cpu(const Subject& subject, double cores, std::optional<double> limit = {},
               double throttled = 0) {
    Add(metric::kContainerUsage, subject, cores);
    if (!limit) return *this;
    Add(metric::kLimit, subject, *limit).rates.back().interval.reset();
    return Add(metric::kLimitRatio, subject, cores / *limit)
        .Add(metric::kThrottledRatio, subject, throttled);
  }

  Figures& Steal(const std::string& node, double share) {
    return Add(metric::kStealRatio, {node}, share, Source::kProcStat);
  }

  // Gives a container's usage bounds that differ from it by this share in each direction.
  Figures& AddBounds(double share) {
    for (Rate& rate : rates) {
      if (rate.metric != metric::kContainerUsage && rate.metric != metric::kLimitRatio) continue;
      rate.bounds = {rate.value * (1 - share), rate.value * (1 + share)};
    }
    return *this;
  }

  // Replaces a figure with a reason. An empty name replaces all figures of the subject.
  Figures& AddUnavailable(const std::string& name, const Subject& subject,
                          const std::string& reason, Source source = Source::kCadvisor) {
    std::erase_if(rates, [&](const Rate& rate) {
      return rate.metric == name && rate.subject == subject && rate.reading == reading;
    });
    unavailable.push_back({name, subject, reason, report, reading, source});
    return *this;
  }

  Figures& Add(const std::string& name, const Subject& subject, double value,
               Source source = Source::kCadvisor) {
    rates.push_back({name, subject, value, 12, {}, reading, report, source});
    return *this;
  }

  // These make later figures belong to the next pair of readings, or to another report.
  Figures& NextReading() {
    ++reading;
    return *this;
  }
  Figures& In(const std::string& directory) {
    report = directory;
    return *this;
  }

  std::size_t reading = 2;
  std::string report{};
};

}  // namespace whelk::rates
