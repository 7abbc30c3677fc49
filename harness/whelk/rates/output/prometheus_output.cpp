// Writes rates in Prometheus's text format.
#include <map>
#include <ostream>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/rates/output/rate_table.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// The `reading` label distinguishes the series of different pairs of readings.
std::string LabelsOf(const Rate& rate, const SourceNames& sources) {
  std::string labels;
  const auto add = [&](std::string_view name, std::string_view value) {
    if (value.empty()) return;
    const std::string quoted =
        ReplaceAll(ReplaceAll(Printable(value), "\\", R"(\\)"), "\"", R"(\")");
    labels += fmt::format(R"({}="{}",)", name, ReplaceAll(quoted, "\n", R"(\n)"));
  };
  add("report", rate.report);
  add("source", sources.Of(rate.metric, rate.source));
  add("node", rate.subject.node);
  add("namespace", rate.subject.ns);
  add("pod", rate.subject.pod);
  add("container", rate.subject.container);
  return fmt::format(R"({{{}reading="{}"}})", labels, rate.reading);
}

}  // namespace

void WritePrometheus(const Rates& rates, std::ostream& out) {
  std::map<std::string_view, std::vector<const Rate*>> families;
  for (const Rate& rate : rates.rates) families[rate.metric].push_back(&rate);
  const SourceNames sources(rates);

  for (const auto& family : families) {
    // Writes the family's values or, if `bound` is given, that bound of each value that has bounds.
    const auto write = [&](std::string_view suffix, double Bounds::* bound, std::string_view note) {
      const std::string name = ReplaceAll(family.first, ".", "_").append(suffix);
      bool started = false;
      for (const Rate* rate : family.second) {
        if (bound != nullptr && !rate->bounds) continue;
        if (!std::exchange(started, true)) {
          out << fmt::format("# HELP {0} {1}{2}\n# TYPE {0} gauge\n", name, ColumnOf(*rate).meaning,
                             note);
        }
        out << fmt::format("{}{} {}\n", name, LabelsOf(*rate, sources),
                           bound == nullptr ? rate->value : *rate->bounds.*bound);
      }
    };
    write("", nullptr, "");
    write("_low", &Bounds::low, " The least that the collector's stamps allow.");
    write("_high", &Bounds::high, " The most that the collector's stamps allow.");
  }
  for (const Gap& gap : GapsOf(rates)) {
    for (const std::string& subject : gap.subjects) {
      out << "# Unavailable: " << subject << ": " << gap.reason << '\n';
    }
  }
}

}  // namespace whelk::rates
