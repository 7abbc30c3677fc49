#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/report/github.hpp>
#include <whelk/report/run/run_advice.hpp>
#include <whelk/report/run/run_text.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kCommandsShown = 20;
constexpr std::size_t kLinesInAnnotation = 40;

}  // namespace

void RunAdvice::OnResult(const TestReport& report) {
  if (!report.failed()) return;
  const std::string command = rerun_command_(report);
  if (!commands_seen_.insert(command).second) return;
  commands_.push_back(command);
  const auto shown =
      std::span(report.details).first(std::min(report.details.size(), kLinesInAnnotation));
  Annotate("error", report, Indent(WithoutColours(Join(shown, "\n")), "") + command);
}

void RunAdvice::OnFlaky(const TestReport& report, std::size_t failures, std::size_t runs) {
  const std::string note = FlakyNote(failures, runs);
  flaky_tests_ += fmt::format("  {}:{}  {}: {}\n", NameFrom(fs::current_path(), report.file),
                              report.line, OnOneLine(report.title), note);
  Annotate("warning", report, note);
}

void RunAdvice::Annotate(std::string_view level, const TestReport& report,
                         const std::string& message) {
  if (!InGithubActions()) return;
  if (report.file.empty()) {
    annotations_ += WorkflowCommand(level, {{"title", report.title}}, message);
    return;
  }
  const fs::path workspace = Lookup(CurrentEnvironment(), "GITHUB_WORKSPACE");
  const std::size_t line = report.failed_line > 0 ? report.failed_line : report.line;
  annotations_ +=
      WorkflowCommand(level,
                      {{"file", WorkspacePath(report.file, workspace, fs::current_path())},
                       {"line", std::to_string(std::max<std::size_t>(line, 1))},
                       {"title", report.title}},
                      message);
}

void RunAdvice::Print() {
  console_.PrintWorkflowCommands(annotations_);
  if (!flaky_tests_.empty()) {
    console_.Notice("\nThese tests both passed and failed:\n" + flaky_tests_);
  }
  if (commands_.empty()) return;
  const std::size_t shown = std::min(commands_.size(), kCommandsShown);
  std::string text =
      commands_.size() == 1 ? "\nTo run the failure again:\n" : "\nTo run a failure again:\n";
  text += Indent(Join(std::span(commands_).first(shown), "\n"), "  ");
  if (commands_.size() > shown) {
    text += fmt::format("  and {} more; `--filter-status failed` runs them all\n",
                        commands_.size() - shown);
  }
  console_.Notice(text);
}

}  // namespace whelk
