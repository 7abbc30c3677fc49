#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/compute/impossible_rates.hpp>
#include <whelk/rates/compute/timeline.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/parse/layout.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// Reads a node's capture in one sample. A problem in a summary's notes overrides the summary.
Capture ReadNodeFiles(const Sample::Files& files) {
  if (files.json.empty()) return ReadCapture(files.text);
  if (files.text.empty()) return ReadCapture(files.json);
  Capture text = ReadCapture(files.text);
  const bool damaged = !text.foreign && !text.fault.empty();
  if (text.source() != Source::kUnknown || !text.notes.problem.empty() || damaged) return text;
  Capture json = ReadCapture(files.json);
  json.foreign &= text.foreign;
  return json;
}

// Detects files such as before/cadvisor.txt and before/stat.txt, whose names are not node names.
bool HoldsRawScrapesOfOneNode(const Series& series) {
  if (series.collected) return false;
  std::set<Source> kinds;
  return std::ranges::all_of(series.samples.front().nodes, [&](const auto& entry) {
    const Capture capture = ReadNodeFiles(entry.second);
    return capture.foreign || (!capture.notes.signed_off && kinds.insert(capture.source()).second);
  });
}

std::string NameOfSample(const Sample& sample) {
  return Printable(sample.folder.filename().string());
}

class Calculation {
 public:
  explicit Calculation(const Options& options) : summaries_(options) {
    if (summaries_.capacities()) machines_.capacities = *summaries_.capacities();
  }

  void AddSeries(const Series& series) {
    const std::size_t entries = results_.rates.size() + results_.unavailable.size();
    std::set<std::string> nodes;
    for (const Sample& sample : series.samples) {
      for (const auto& [node, files] : sample.nodes) nodes.insert(node);
      const RateSink sink{results_, series.report, series.source, sample.number};
      if (!sample.failure.empty()) {
        sink.Refuse("", fmt::format("{}: {}", NameOfSample(sample), Failure(sample)));
      }
      if (!sample.truncation.empty()) {
        sink.Refuse("", fmt::format("{}: the collection was truncated, so some nodes were not "
                                    "read: {}",
                                    NameOfSample(sample), sample.truncation));
      }
    }
    const bool anonymous = HoldsRawScrapesOfOneNode(series);
    for (const std::string& node : nodes) AddNode(series, node, anonymous ? "" : node);
    if (results_.rates.size() + results_.unavailable.size() == entries) {
      AddBarren(series.samples.front().folder, series.report, series.source);
    }
  }

  // Each kind of scrape, and each node's summaries, form a separate timeline.
  void AddScrapes(const std::vector<std::filesystem::path>& files) {
    const bool namesakes = std::ranges::all_of(
        files, [&](const auto& file) { return file.filename() == files.front().filename(); });
    std::map<std::pair<Source, std::string>, Timeline> timelines;
    std::map<Timeline*, std::size_t> counts;
    Timeline* timeline = nullptr;
    for (const std::filesystem::path& file : files) {
      Capture capture = ReadCapture(file);
      if (!capture.fault.empty()) throw Error(capture.fault);
      // Captures that were copied out of a report still have their node's name as their file name.
      std::string node = namesakes && capture.notes.signed_off ? NodeOfFile(file) : "";
      if (const auto* summary = std::get_if<Summary>(&capture.counters)) node = summary->node;
      if (capture.source() != Source::kUnknown || timeline == nullptr) {
        const RateSink sink{.results = results_, .subject = {node}};
        timeline = &timelines.try_emplace({capture.source(), node}, sink, summaries_).first->second;
      }
      machines_.Note("", node, capture.cpus);
      timeline->Add(std::move(capture), ++counts[timeline], Printable(file.string()));
    }
    for (const auto& [key, finished] : timelines) finished.Finish();
  }

  void AddBarren(const std::filesystem::path& folder, const std::string& report = "",
                 Source source = Source::kUnknown) {
    RateSink{results_, report, source}.Refuse(
        "", fmt::format("no capture was found in {}; give a report with sample-N folders, or name "
                        "the scrapes, oldest first",
                        Printable(folder.string())));
  }

  // A damaged capture is an error only if no rate could be computed from the other captures.
  Rates Finish() && {
    RefuseImpossibleFigures(machines_, results_);
    if (!HasAnyRate(results_) && !first_fault_.empty()) throw Error(first_fault_);
    return std::move(results_);
  }

 private:
  static std::string Failure(const Sample& sample) {
    return "the collection failed: " + sample.failure;
  }

  void AddNode(const Series& series, const std::string& stem, const std::string& node) {
    const std::size_t reasons = results_.unavailable.size();
    Timeline timeline({results_, series.report, series.source, 0, {node}}, summaries_);
    bool captured = false;
    std::string fault;
    for (const Sample& sample : series.samples) {
      const auto files = sample.nodes.find(stem);
      if (!sample.failure.empty()) {
        timeline.Skip(sample.number, NameOfSample(sample), Failure(sample));
      } else if (files == sample.nodes.end()) {
        timeline.Skip(sample.number, NameOfSample(sample), "the sibling capture is missing");
      } else {
        Capture capture = ReadNodeFiles(files->second);
        captured |= !capture.foreign;
        if (fault.empty()) fault = capture.fault;
        if (capture.obstacle().empty()) machines_.Note(series.report, node, capture.cpus);
        timeline.Add(std::move(capture), sample.number, NameOfSample(sample));
      }
    }
    if (!captured) {
      // The file is not a node's capture, but an unrelated file in the same directory.
      results_.unavailable.resize(reasons);
      return;
    }
    timeline.Finish();
    if (first_fault_.empty()) first_fault_ = fault;
  }

  SummaryRates summaries_;
  Machines machines_;
  Rates results_;
  std::string first_fault_;
};

}  // namespace

Rates Calculate(const std::vector<std::filesystem::path>& paths, const Options& options) {
  Calculation calculation(options);
  const Layout layout = Survey(paths);
  for (const Series& series : layout.series) calculation.AddSeries(series);
  calculation.AddScrapes(layout.scrapes);
  for (const std::filesystem::path& folder : layout.barren) calculation.AddBarren(folder);
  return std::move(calculation).Finish();
}

}  // namespace whelk::rates
