#include <fmt/format.h>

#include <whelk/report/run/run_tap.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

void RunTap::OnPlan(std::size_t tests) { sink_(fmt::format("1..{}\n", tests)); }

void RunTap::OnFile(const std::filesystem::path& file) {
  if (dialect_ == Dialect::kExtended) sink_("suite " + ReportLine(file.native()));
}

void RunTap::OnBegin(std::size_t number, const std::string& title) {
  if (dialect_ == Dialect::kExtended) sink_(fmt::format("begin {} {}\n", number, OnOneLine(title)));
}

void RunTap::OnLine(const std::string& line) { sink_(ReportLine(line)); }

void RunTap::OnResult(const TestReport& report) {
  const bool directives = dialect_ == Dialect::kDirectives;
  const bool skipped = report.outcome == Outcome::kSkipped;
  std::string text = fmt::format("{} {} {}", report.failed() ? "not ok" : "ok", report.number,
                                 OnOneLine(report.title));
  if (timing_ && report.duration && !(directives && skipped)) {
    text += directives ? fmt::format(" # in {} ms", report.duration->count())
                       : fmt::format(" in {}ms", report.duration->count());
  }
  if (skipped)
    text += report.skip_reason.empty() ? " # skip" : " # skip " + OnOneLine(report.skip_reason);
  if (report.outcome == Outcome::kTimedOut) {
    text += fmt::format(" # timeout after {}{}s", report.time_limit.count(), directives ? " " : "");
  }
  text += '\n';
  for (const std::string& line : report.details) text += ReportLine("# " + line);
  sink_(text);
}

void RunTap13::OnPlan(std::size_t tests) { sink_(fmt::format("TAP version 13\n1..{}\n", tests)); }

void RunTap13::OnLine(const std::string& line) {
  if (line.starts_with('#')) sink_(ReportLine(line));
}

void RunTap13::OnResult(const TestReport& report) {
  std::string text = fmt::format("{} {} {}", report.failed() ? "not ok" : "ok", report.number,
                                 OnOneLine(report.title));
  if (report.outcome == Outcome::kSkipped) text += " # SKIP " + OnOneLine(report.skip_reason);
  std::string yaml;
  if (timing_ && report.duration)
    yaml += fmt::format("  duration_ms: {}\n", report.duration->count());
  if (report.outcome == Outcome::kTimedOut)
    yaml += fmt::format("  timeout_sec: {}\n", report.time_limit.count());
  if (!report.details.empty()) {
    // Unless the indentation is given, YAML takes it from the first line that has text.
    const std::string& first = report.details.front();
    yaml +=
        first.empty() || first[0] == ' ' || first[0] == '\t' ? "  message: |2\n" : "  message: |\n";
    yaml += Indent(Printable(Join(report.details, "\n")), "    ");
  }
  sink_(text + '\n' + (yaml.empty() ? "" : "  ---\n" + yaml + "  ...\n"));
}

}  // namespace whelk
