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
  const bool damaged = !text.unrelated && !text.error.empty();
  if (text.source() != Source::kUnknown || !text.notes.problem.empty() || damaged) return text;
  Capture json = ReadCapture(files.json);
  json.unrelated &= text.unrelated;
  return json;
}

// Detects files such as before/cadvisor.txt and before/stat.txt, whose names are not node names.
bool HoldsRawScrapesOfOneNode(const Series& series) {
  if (series.collected) return false;
  std::set<Source> kinds;
  return std::ranges::all_of(series.samples.front().nodes, [&](const auto& entry) {
    const Capture capture = ReadNodeFiles(entry.second);
    return capture.unrelated ||
           (!capture.notes.has_footer && kinds.insert(capture.source()).second);
  });
}

std::string NameOfSample(const Sample& sample) {
  return Printable(sample.directory.filename().string());
}

class Calculation {
 public:
  explicit Calculation(const Options& options) : summaries_(options) {
    if (summaries_.capacities()) cpu_counts_.capacities = *summaries_.capacities();
  }

  void AddSeries(const Series& series) {
    const std::size_t entries = results_.rates.size() + results_.unavailable.size();
    std::set<std::string> nodes;
    for (const Sample& sample : series.samples) {
      for (const auto& [node, files] : sample.nodes) nodes.insert(node);
      const RateSink sink{results_, series.report, series.source, sample.number};
      if (!sample.failure.empty()) {
        sink.AddUnavailable("", fmt::format("{}: {}", NameOfSample(sample), Failure(sample)));
      }
      if (!sample.truncation.empty()) {
        sink.AddUnavailable("",
                            fmt::format("{}: the collection was truncated, so some nodes were not "
                                        "read: {}",
                                        NameOfSample(sample), sample.truncation));
      }
    }
    const bool anonymous = HoldsRawScrapesOfOneNode(series);
    for (const std::string& node : nodes) AddNode(series, node, anonymous ? "" : node);
    if (results_.rates.size() + results_.unavailable.size() == entries) {
      ReportNoCaptures(series.samples.front().directory, series.report, series.source);
    }
  }

  // Each kind of scrape, and each node's summaries, form a separate timeline.
  void AddScrapes(const std::vector<std::filesystem::path>& files) {
    const bool same_names = std::ranges::all_of(
        files, [&](const auto& file) { return file.filename() == files.front().filename(); });
    std::map<std::pair<Source, std::string>, Timeline> timelines;
    std::map<Timeline*, std::size_t> counts;
    Timeline* timeline = nullptr;
    for (const std::filesystem::path& file : files) {
      Capture capture = ReadCapture(file);
      if (!capture.error.empty()) throw Error(capture.error);
      // Captures that were copied out of a report still have their node's name as their file name.
      std::string node = same_names && capture.notes.has_footer ? NodeOfFile(file) : "";
      if (const auto* summary = std::get_if<Summary>(&capture.counters)) node = summary->node;
      if (capture.source() != Source::kUnknown || timeline == nullptr) {
        const RateSink sink{.results = results_, .subject = {node}};
        timeline = &timelines.try_emplace({capture.source(), node}, sink, summaries_).first->second;
      }
      cpu_counts_.Record("", node, capture.cpus);
      timeline->Add(std::move(capture), ++counts[timeline], Printable(file.string()));
    }
    for (const auto& [key, finished] : timelines) finished.Finish();
  }

  void ReportNoCaptures(const std::filesystem::path& directory, const std::string& report = "",
                        Source source = Source::kUnknown) {
    RateSink{results_, report, source}.AddUnavailable(
        "",
        fmt::format("no capture was found in {}; give a report with sample-N directories, or name "
                    "the scrapes, oldest first",
                    Printable(directory.string())));
  }

  // A damaged capture is an error only if no rate could be computed from the other captures.
  Rates Finish() && {
    RemoveImpossibleFigures(cpu_counts_, results_);
    if (!HasAnyRate(results_) && !first_error_.empty()) throw Error(first_error_);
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
    std::string error;
    for (const Sample& sample : series.samples) {
      const auto files = sample.nodes.find(stem);
      if (!sample.failure.empty()) {
        timeline.Skip(sample.number, NameOfSample(sample), Failure(sample));
      } else if (files == sample.nodes.end()) {
        timeline.Skip(sample.number, NameOfSample(sample), "the sibling capture is missing");
      } else {
        Capture capture = ReadNodeFiles(files->second);
        captured |= !capture.unrelated;
        if (error.empty()) error = capture.error;
        if (!capture.problem()) cpu_counts_.Record(series.report, node, capture.cpus);
        timeline.Add(std::move(capture), sample.number, NameOfSample(sample));
      }
    }
    if (!captured) {
      // The file is not a node's capture, but an unrelated file in the same directory.
      results_.unavailable.resize(reasons);
      return;
    }
    timeline.Finish();
    if (first_error_.empty()) first_error_ = error;
  }

  SummaryRates summaries_;
  CpuCounts cpu_counts_;
  Rates results_;
  std::string first_error_;
};

}  // namespace

Rates Calculate(const std::vector<std::filesystem::path>& paths, const Options& options) {
  Calculation calculation(options);
  const Layout layout = ScanLayout(paths);
  for (const Series& series : layout.series) calculation.AddSeries(series);
  calculation.AddScrapes(layout.scrapes);
  for (const std::filesystem::path& directory : layout.without_captures)
    calculation.ReportNoCaptures(directory);
  return std::move(calculation).Finish();
}

}  // namespace whelk::rates
