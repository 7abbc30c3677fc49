// How each metric is shown and described.
#pragma once

#include <span>
#include <string_view>

#include <whelk/rates/output/formatting.hpp>

namespace whelk::rates {

// The sheets, in the order in which they are shown.
enum class Section { kContainers, kNodes, kSummary, kReceived, kTransmitted };

std::string_view Title(Section section);

struct Column {
  std::string_view metric;
  Section section;
  // Metrics of different kinds of subject can share a heading.
  std::string_view heading;
  Unit unit;
  // A sentence for Prometheus's HELP.
  std::string_view meaning;
};

// Every metric, in the order of the columns.
std::span<const Column> Columns();

// Throws std::logic_error for a metric that is not one of metrics.hpp.
const Column& ColumnOf(const Rate& rate);

// Whether that kind of capture has the metric. One of an unknown kind may have any.
bool CanGive(Source source, std::string_view metric_name);

// cAdvisor and the summary both give container.cpu.usage. This tells the two apart.
class SourceNames {
 public:
  explicit SourceNames(const Rates& rates);

  // "cadvisor" or "summary". Empty for any other metric, and unless the input held both.
  std::string_view Of(std::string_view metric_name, Source source) const;

 private:
  bool both_ = false;
};

// Whether there is a figure other than the total of a counter.
bool HasAnyRate(const Rates& rates);

}  // namespace whelk::rates
