#include <utility>

#include <fmt/format.h>

#include <whelk/rates/compute/container_rates.hpp>
#include <whelk/rates/compute/node_shares.hpp>
#include <whelk/rates/compute/timeline.hpp>

namespace whelk::rates {

Timeline::Timeline(RateSink sink, const SummaryRates& summaries)
    : sink_(std::move(sink)), summaries_(summaries) {}

void Timeline::Add(Capture capture, std::size_t number, std::string_view name) {
  const bool is_network_capture =
      sink_.source == Source::kNetwork && capture.source() == Source::kCadvisor;
  if (capture.source() != Source::kUnknown && !is_network_capture) sink_.source = capture.source();
  if (const auto problem = capture.problem()) return Skip(number, name, *problem);
  if (capture.source() == Source::kUnknown) return Skip(number, name, "it holds no counters");

  sink_.reading = number;
  ++readings_;
  const auto* summary = std::get_if<Summary>(&capture.counters);
  if (summary != nullptr) summaries_.AddGauges(*summary, sink_);
  if (latest_.source() != Source::kUnknown) {
    Compare(capture);
  } else if (summary != nullptr && readings_ > 2) {
    summaries_.AddPair({}, *summary, sink_);
  } else if (readings_ > 2) {
    // A skipped first reading has already recorded the reason for the first pair.
    sink_.AddUnavailable("", fmt::format("{}: the previous reading is unusable", name));
  }
  latest_ = std::move(capture);
}

void Timeline::Skip(std::size_t number, std::string_view name, std::string_view reason) {
  sink_.reading = number;
  ++readings_;
  sink_.AddUnavailable("", fmt::format("{}: {}", name, reason));
  latest_ = {};
}

void Timeline::Finish() const {
  if (readings_ != 1 || latest_.source() == Source::kUnknown) return;
  if (const auto* summary = std::get_if<Summary>(&latest_.counters)) {
    summaries_.AddPair({}, *summary, sink_);
  } else {
    sink_.AddUnavailable("", "there is only one reading, and a rate needs its sibling");
  }
}

void Timeline::Compare(const Capture& capture) const {
  const Interval stamped = IntervalBetween(latest_.notes, capture.notes);
  if (latest_.source() != capture.source()) {
    sink_.AddUnavailable("", "the two readings are of different kinds");
  } else if (const auto* scrape = std::get_if<Scrape>(&capture.counters)) {
    AddContainerRates(std::get<Scrape>(latest_.counters), *scrape, stamped, sink_);
  } else if (const auto* stat = std::get_if<ProcStat>(&capture.counters)) {
    AddNodeShares(std::get<ProcStat>(latest_.counters), *stat, stamped, sink_);
  } else {
    summaries_.AddPair(std::get<Summary>(latest_.counters), std::get<Summary>(capture.counters),
                       sink_);
  }
}

}  // namespace whelk::rates
