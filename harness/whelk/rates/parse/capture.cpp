#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/compute/impossible_rates.hpp>
#include <whelk/rates/parse/capture.hpp>
#include <whelk/rates/parse/input.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr std::string_view kCutShort =
    "the last line has no newline, so the file may be cut short; capture it again, or end the line "
    "if it is whole";

constexpr std::string_view kInSeconds =
    "this is OpenMetrics, with timestamps in seconds; ask for Prometheus's text format";

// Reads a text capture, and separates the collector's notes from the rows of counters.
class TextReader {
 public:
  TextReader(Input& input, Capture& capture) : input_(input), capture_(capture) {}

  void Read() {
    while (const auto line = input_.NextLine()) ReadLine(Trim(line->text), line->ended);
    // Sentences between the rows are valid only in a file that a collector wrote.
    if (!capture_.notes.has_footer && capture_.error.empty()) capture_.error = stray_note_;
    if (auto* scrape = std::get_if<Scrape>(&capture_.counters)) scrape->Sort();
    if (const auto* stat = std::get_if<ProcStat>(&capture_.counters)) {
      capture_.cpus = static_cast<double>(stat->CpuCount());
    }
  }

 private:
  void ReadLine(std::string_view line, bool ended) {
    if (line.empty()) return;
    if (line.starts_with('#')) {
      if (line == "# EOF" && in_seconds_) RecordError(kInSeconds);
    } else if (LooksLikeNote(line)) {
      capture_.notes.Read(line);
      if (stray_note_.empty()) {
        stray_note_ =
            input_.ErrorAtLine("expected a row of counters, not: " + QuotedInput(line)).what();
      }
    } else if (const auto error = ReadRow(line, ended)) {
      capture_.notes.Read(line);
      RecordError(*error);
    }
  }

  std::optional<std::string_view> ReadRow(std::string_view line, bool ended) {
    if (capture_.source() == Source::kUnknown && IsCpuRow(line)) {
      capture_.counters.emplace<ProcStat>();
    }
    if (auto* stat = std::get_if<ProcStat>(&capture_.counters)) {
      // The CPU rows come first, so they are complete if the file is truncated in a later row.
      if (ended) return stat->Add(line);
      if (std::string_view("cpu").starts_with(line.substr(0, 3))) return kCutShort;
      return std::nullopt;
    }

    if (capture_.source() == Source::kUnknown &&
        (line.starts_with("container_") || line.starts_with("cadvisor_version_info"))) {
      capture_.counters.emplace<Scrape>();
    }
    auto* scrape = std::get_if<Scrape>(&capture_.counters);
    if (!ended && scrape != nullptr) return kCutShort;
    if (const auto error = row_.Parse(line)) return error;
    if (row_.name == "machine_cpu_cores" && row_.value >= 1 && row_.value <= kMaxCpus) {
      capture_.cpus = std::max(capture_.cpus, static_cast<double>(row_.value));
    }
    if (scrape == nullptr) return std::nullopt;
    constexpr std::int64_t kEarliestMilliseconds = 100'000'000'000;
    in_seconds_ |= row_.milliseconds.value_or(kEarliestMilliseconds) < kEarliestMilliseconds;
    // Ten digits are a date from 2001 to 2286 as seconds, but a date in early 1970 as milliseconds.
    constexpr std::int64_t kTenDigits = 1'000'000'000;
    const std::int64_t time = row_.milliseconds.value_or(0);
    return time >= kTenDigits && time < 10 * kTenDigits ? kInSeconds : scrape->Add(row_);
  }

  // Keeps the first error. Reading continues, because a later note may explain the error.
  void RecordError(std::string_view what) {
    if (capture_.error.empty()) capture_.error = input_.ErrorAtLine(what).what();
  }

  Input& input_;
  Capture& capture_;
  ExpositionRow row_;
  std::string stray_note_;
  bool in_seconds_ = false;
};

}  // namespace

Capture ReadCapture(const std::filesystem::path& path) {
  Capture capture;
  try {
    Input input(path);
    if (input.AtEnd()) throw input.ErrorAtLine("the file is empty; capture it again");
    if (!input.StartsAnObject()) {
      TextReader(input, capture).Read();
    } else if (auto summary = ReadSummary(input)) {
      capture.counters = std::move(*summary);
    }
    capture.unrelated = capture.source() == Source::kUnknown && !capture.notes.has_footer &&
                        capture.notes.problem.empty();
    if (capture.unrelated) {
      capture.error = fmt::format(
          "{}:1: expected cAdvisor's metrics, a kubelet's /stats/summary or /proc/stat, and found "
          "none of them",
          Printable(path.string()));
    }
  } catch (const Error& error) {
    capture.error = error.what();
  }
  if (!capture.notes.problem.empty()) capture.error.clear();
  return capture;
}

}  // namespace whelk::rates
