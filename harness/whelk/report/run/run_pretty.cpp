#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <whelk/report/run/run_pretty.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::chrono::milliseconds kShortestSlowTest{100};
constexpr std::size_t kSlowTestsNamed = 5;

}  // namespace

std::string RunPretty::Paint(Colour colour, const std::string& text) const {
  return console_ != nullptr ? console_->Paint(colour, text) : text;
}

void RunPretty::OnFile(const std::filesystem::path& file) {
  sink_(ReportLine(NameFrom(base_, file)));
}

void RunPretty::OnBegin(std::size_t number, const std::string& title) {
  if (console_ != nullptr)
    console_->Progress(
        fmt::format("   {}/{} {}", number, planned_, Lines(Printable(title) + '\n').front()));
}

void RunPretty::OnLine(const std::string& line) {
  const bool comment = line == "#" || line.starts_with("# ");
  sink_(ReportLine(comment ? "  " + line.substr(1) : line));
}

void RunPretty::OnResult(const TestReport& report) {
  ++reported_;
  const std::string title = Printable(report.title);
  if (names_slowest_ && report.duration >= kShortestSlowTest) {
    auto& slow = slow_tests_[report.test_index];
    const std::string place =
        report.file.empty() ? ""
                            : fmt::format("{}:{}  ", NameFrom(base_, report.file), report.line);
    slow = std::max(slow, {*report.duration, place + report.title});
  }
  std::string text = " ✓ " + title;
  if (report.outcome == Outcome::kSkipped) {
    ++skipped_;
    text = fmt::format(" - {} (skipped{}{})", title, report.skip_reason.empty() ? "" : ": ",
                       Printable(report.skip_reason));
  } else if (report.failed()) {
    ++(report.outcome == Outcome::kTimedOut ? timed_out_ : failures_);
    text = Paint(Colour::kRed, " ✗ " + title);
  }
  const bool timed = timing_ && report.duration;
  if (report.outcome == Outcome::kTimedOut) {
    const std::string limit = fmt::format("timeout: {}s", report.time_limit.count());
    text += timed ? fmt::format(" [{} ({})]", report.duration->count(), limit) : " [" + limit + ']';
  } else if (timed) {
    text += fmt::format(" [{}]", report.duration->count());
  }
  text += '\n';
  for (const std::string& line : report.details) text += ReportLine("   " + line);
  sink_(text);
}

std::string RunPretty::SlowestTests() const {
  const auto tests = std::views::values(slow_tests_);
  std::vector slowest(tests.begin(), tests.end());
  if (slowest.empty() || reported_ < 2) return {};
  std::ranges::sort(slowest, std::greater());
  std::string text = "\nSlowest tests:\n";
  for (const auto& [duration, name] : slowest | std::views::take(kSlowTestsNamed)) {
    text += fmt::format("{:8.2f}s  {}\n", std::chrono::duration<double>(duration).count(),
                        OnOneLine(name));
  }
  return text;
}

void RunPretty::OnFinish() {
  sink_(SlowestTests());
  std::string summary = Count(planned_, "test") + ", " + Count(failures_, "failure");
  if (skipped_ > 0) summary += fmt::format(", {} skipped", skipped_);
  if (timed_out_ > 0) summary += fmt::format(", {} timed out", timed_out_);
  if (reported_ < planned_) summary += fmt::format(", {} not run", planned_ - reported_);
  if (timing_)
    summary += fmt::format(" in {} seconds",
                           (std::chrono::steady_clock::now() - start_) / std::chrono::seconds(1));
  sink_('\n' + Paint(failures_ + timed_out_ == 0 ? Colour::kGreen : Colour::kRed, summary) +
        "\n\n");
}

}  // namespace whelk
