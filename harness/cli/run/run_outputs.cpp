#include "run_outputs.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/report/run/run_junit.hpp>
#include <whelk/report/run/run_pretty.hpp>
#include <whelk/report/run/run_tap.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

#include "run_commands.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::string RerunCommandFor(const RunFlags& flags, const TestReport& report) {
  if (!flags.test_commands.empty()) {
    return "whelk run --test-command " + ShellQuote(SelectedCommands(flags).at(report.test_index));
  }
  const auto relative = [&](const fs::path& path) {
    const std::string name = path.lexically_proximate(flags.options.origin.directory);
    return name.starts_with('-') ? "./" + name : name;
  };
  std::vector<std::string> words{"whelk", "run"};
  words.insert(words.end(), flags.rerun_flags.begin(), flags.rerun_flags.end());
  const fs::path file = report.file.empty() ? flags.options.sources.files.front() : report.file;
  const fs::path& setup_suite = flags.options.sources.setup_suite;
  if (!setup_suite.empty() && setup_suite != file.parent_path() / bats::kSetupSuiteFile) {
    words.insert(words.end(), {"--setup-suite-file", relative(setup_suite)});
  }
  words.push_back(relative(file) + (report.line > 0 ? fmt::format(":{}", report.line) : ""));
  return ShellJoin(words);
}

}  // namespace

RunOutputs::RunOutputs(const RunFlags& flags, Console& console) : flags_(flags), console_(console) {
  if (!flags.as_bats) {
    advice_.emplace(console,
                    [&](const TestReport& report) { return RerunCommandFor(flags, report); });
  }
  const fs::path first = (flags.options.origin.directory / flags.paths.front()).lexically_normal();
  base_ = fs::is_directory(first) ? first : first.parent_path();
  Add(
      flags.formatter, [this](std::string_view text) { console_.Print(text); }, &console,
      STDOUT_FILENO);

  const std::string& format = flags.report_formatter;
  if (format.empty()) return;
  const char* usual = format.starts_with("tap") ? "report.tap" : "report.log";
  report_file_ =
      flags.report_directory / Lookup(flags.options.origin.environment, "BATS_REPORT_FILENAME",
                                      format == "junit" ? "report.xml" : usual);
  const Fd file = format.starts_with('/')
                      ? OpenFile(std::exchange(report_file_, {}), O_WRONLY | O_CREAT | O_TRUNC)
                      : Fd();
  Add(format, [this](std::string_view text) { report_ += text; }, nullptr, file.get());
}

std::vector<RunListener*> RunOutputs::listeners() {
  std::vector<RunListener*> all{this};
  for (const auto& listener : listeners_) all.push_back(listener.get());
  if (advice_) all.push_back(&*advice_);
  return all;
}

// The warnings of bats are repeated as under bats, and those of whelk are not.
void RunOutputs::OnWarning(const std::string& warning) {
  if (!warning.starts_with("WW") || own_warnings_.insert(warning).second) warnings_ += warning;
}

void RunOutputs::Finish() {
  if (!report_file_.empty()) ReplaceFile(report_file_, report_);
  for (const auto& program : programs_) program->Finish();
  if (!warnings_.empty()) {
    console_.Notice("\nThe following warnings were encountered during tests:\n" + warnings_);
  }
  if (advice_) advice_->Print();
}

void RunOutputs::Add(const std::string& format, TextSink sink, Console* console, int descriptor) {
  using enum RunTap::Dialect;
  const bool timing =
      flags_.timing || flags_.formatter == "junit" || flags_.report_formatter == "junit";
  if (format.starts_with('/')) {
    Command command{{format}};
    if (flags_.timing) command.argv.emplace_back("-T");
    command.environment["BATS_ROOT"] = bats::Root();
    command.environment["BATS_LIBDIR"] = "lib";
    const FormatterProgram* program =
        programs_.emplace_back(std::make_unique<FormatterProgram>(command, descriptor)).get();
    sink = [program](std::string_view text) { program->Write(text); };
  }
  if (format == "pretty") {
    if (console != nullptr) console->ForceColour();
    auto pretty = std::make_unique<RunPretty>(sink, console, base_, flags_.timing);
    if (!flags_.as_bats) pretty->NameSlowestTests();
    listeners_.push_back(std::move(pretty));
  } else if (format == "junit") {
    listeners_.push_back(std::make_unique<RunJunit>(sink, base_));
  } else if (format == "tap13") {
    listeners_.push_back(std::make_unique<RunTap13>(sink, timing));
  } else {
    const RunTap::Dialect tap = flags_.report_formatter.empty() ? kPlain : kDirectives;
    listeners_.push_back(std::make_unique<RunTap>(sink, format == "tap" ? tap : kExtended, timing));
  }
}

}  // namespace whelk
