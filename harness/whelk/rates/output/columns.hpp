// The table section, column heading, unit and description of each metric.
#pragma once

#include <span>
#include <string_view>

#include <whelk/rates/output/formatting.hpp>

namespace whelk::rates {

// The tables, in the order in which they are shown.
enum class Section { kContainers, kNodes, kSummary, kReceived, kTransmitted };

std::string_view Title(Section section);

struct Column {
  std::string_view metric;
  Section section;
  // Metrics of different kinds of subject can share a heading.
  std::string_view heading;
  Unit unit;
  // The description for Prometheus's HELP line.
  std::string_view meaning;
};

// Returns the column of every metric, in display order.
std::span<const Column> Columns();

// Throws std::logic_error for a metric that metrics.hpp does not define.
const Column& ColumnOf(const Rate& rate);

// Whether this kind of capture can provide the metric. An unknown kind may provide any metric.
bool CanGive(Source source, std::string_view metric_name);

// Names the source of container.cpu.usage, which both cAdvisor and the summary provide.
class SourceNames {
 public:
  explicit SourceNames(const Rates& rates);

  // Returns "cadvisor" or "summary". Returns "" for other metrics, or if only one source is
  // present.
  std::string_view Of(std::string_view metric_name, Source source) const;

 private:
  bool both_ = false;
};

// Whether there is any figure other than a counter's cumulative total.
bool HasAnyRate(const Rates& rates);

}  // namespace whelk::rates
