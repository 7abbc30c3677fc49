#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <whelk/rates/capture.hpp>
#include <whelk/rates/container_rates.hpp>
#include <whelk/rates/layout.hpp>
#include <whelk/rates/node_shares.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// The readings of one node by one collector. It holds only the latest.
class Timeline {
 public:
  explicit Timeline(Ledger ledger) : ledger_(std::move(ledger)) {}

  // `name` says in a reason which reading is meant.
  void Add(Capture capture, std::size_t number, std::string_view name) {
    ledger_.reading = number;
    if (capture.source() != Source::kUnknown) ledger_.source = capture.source();
    if (!capture.obstacle().empty()) {
      ledger_.Refuse("", fmt::format("{}: {}", name, capture.obstacle()));
    } else if (capture.source() == Source::kUnknown) {
      ledger_.Refuse("", fmt::format("{}: the capture holds no counters", name));
    } else {
      Compare(capture);
      latest_ = std::move(capture);
      ++usable_;
      return;
    }
    Skip();
  }

  // Notes a reading that has nothing for this node, for a reason that is already on file.
  void Skip() {
    latest_ = {};
    explained_ = true;
  }

  void Finish() const {
    if (usable_ == 1 && !explained_) {
      ledger_.Refuse("", "there is only one reading, and a rate needs its sibling");
    }
  }

 private:
  void Compare(const Capture& capture) const {
    if (latest_.source() == Source::kUnknown) return;
    const Interval stamped = Between(latest_.notes, capture.notes);
    if (latest_.source() != capture.source()) {
      ledger_.Refuse("", "the two readings are of different kinds");
    } else if (const auto* scrape = std::get_if<Scrape>(&capture.counters)) {
      AddContainerRates(std::get<Scrape>(latest_.counters), *scrape, stamped, ledger_);
    } else if (const auto* stat = std::get_if<ProcStat>(&capture.counters)) {
      AddNodeShares(std::get<ProcStat>(latest_.counters), *stat, stamped, ledger_);
    }
  }

  Ledger ledger_;
  Capture latest_;
  std::size_t usable_ = 0;
  bool explained_ = false;
};

}  // namespace

Rates Calculate(const std::vector<std::filesystem::path>& paths, const Options& /*options*/) {
  const Layout layout = Survey(paths);
  Rates results;
  for (const Series& series : layout.series) {
    std::set<std::string> nodes;
    for (const Sample& sample : series.samples) {
      for (const auto& [node, files] : sample.nodes) nodes.insert(node);
      if (sample.failure.empty()) continue;
      Ledger{results, series.report, series.source, sample.number}.Refuse(
          "", "the collection failed: " + sample.failure);
    }
    for (const std::string& node : nodes) {
      Timeline timeline({results, series.report, series.source, 0, {node}});
      for (const Sample& sample : series.samples) {
        const auto files = sample.nodes.find(node);
        timeline.Add(files == sample.nodes.end() ? Capture{.fault = "the sibling is missing"}
                                                 : ReadCapture(files->second.text),
                     sample.number, sample.folder.filename().string());
      }
      timeline.Finish();
    }
  }
  Timeline timeline({results});
  std::size_t number = 0;
  for (const auto& path : layout.scrapes) {
    Capture capture = ReadCapture(path);
    if (!capture.fault.empty()) throw Error(capture.fault);
    timeline.Add(std::move(capture), ++number, Printable(path.string()));
  }
  timeline.Finish();
  return results;
}

}  // namespace whelk::rates
