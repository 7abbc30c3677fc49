#include "run.hpp"

#include <fcntl.h>

#include <memory>

#include <fmt/format.h>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/run.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/report/run/formatter_program.hpp>
#include <whelk/report/run/run_junit.hpp>
#include <whelk/report/run/run_pretty.hpp>
#include <whelk/report/run/run_tap.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

#include "run_coverage.hpp"
#include "run_flags.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Sends the events of a run to the formatter and the report, and collects the warnings for the end.
class Outputs : private RunListener {
 public:
  Outputs(const RunFlags& flags, Console& console) : flags_(flags), console_(console) {
    const fs::path first =
        (flags.options.origin.directory / flags.paths.front()).lexically_normal();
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

  std::vector<RunListener*> listeners() {
    std::vector<RunListener*> all{this};
    for (const auto& listener : listeners_) all.push_back(listener.get());
    return all;
  }

  void Finish() {
    if (!report_file_.empty()) ReplaceFile(report_file_, report_);
    for (const auto& program : programs_) program->Finish();
    if (!warnings_.empty())
      console_.Notice("\nThe following warnings were encountered during tests:\n" + warnings_);
  }

 private:
  void OnWarning(const std::string& warning) override { warnings_ += warning; }

  void Add(const std::string& format, TextSink sink, Console* console, int descriptor) {
    using Dialect = RunTap::Dialect;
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
      listeners_.push_back(std::make_unique<RunPretty>(sink, console, base_, flags_.timing));
    } else if (format == "junit") {
      listeners_.push_back(std::make_unique<RunJunit>(sink, base_));
    } else if (format == "tap13") {
      listeners_.push_back(std::make_unique<RunTap13>(sink, timing));
    } else {
      const Dialect tap = flags_.report_formatter.empty() ? Dialect::kPlain : Dialect::kDirectives;
      listeners_.push_back(
          std::make_unique<RunTap>(sink, format == "tap" ? tap : Dialect::kExtended, timing));
    }
  }

  const RunFlags& flags_;
  Console& console_;
  fs::path base_;
  std::vector<std::unique_ptr<FormatterProgram>> programs_;
  std::vector<std::unique_ptr<RunListener>> listeners_;
  fs::path report_file_;
  std::string report_;
  std::string warnings_;
};

bool RunWithFlags(const RunFlags& flags, bool as_bats, Console& console) {
  bats::RunRequest request{.options = flags.options, .allow_empty = flags.allow_empty};
  request.options.advise = !as_bats;
  request.options.origin.descriptors[2] = STDERR_FILENO;
  if (flags.options.jobs == 1) request.options.origin.descriptors[0] = STDIN_FILENO;
  request.on_notice = [&](const std::string& text) { console.Notice(text); };
  if (flags.count) {
    RunTap errors([&](std::string_view text) { console.Notice(text); }, RunTap::Dialect::kPlain,
                  false);
    request.listeners = {&errors};
    request.on_count = [&](std::size_t count) { console.Print(fmt::format("{}\n", count)); };
    return bats::Run(request);
  }
  std::optional<RunCoverage> coverage;
  if (!flags.coverage_directory.empty()) coverage.emplace(flags);
  Outputs outputs(flags, console);
  request.listeners = outputs.listeners();
  if (coverage) request.listeners.push_back(coverage->listener());
  const bool succeeded = bats::Run(request);
  outputs.Finish();
  if (!succeeded) console.Notice(Indent(NoexecHint(), "whelk: "));
  if (coverage && InterruptSignal() == 0) coverage->MeasureAndWrite(console);
  return succeeded;
}

}  // namespace

ExitCode RunBats(std::span<const std::string> args, bool as_bats, Console& console) {
  const std::string usage = RunUsage(as_bats ? "bats" : "whelk run");
  try {
    const RunFlags flags = ParseRunFlags(args);
    if (flags.version || flags.help) {
      // Scripts read the second word of this line as the version of bats.
      const std::string version =
          fmt::format("Bats {}{}\n", bats::kVersion, as_bats ? "" : " (whelk " WHELK_VERSION ")");
      console.Print(flags.help ? usage : version);
      return ExitCode::kSuccess;
    }
    return RunWithFlags(flags, as_bats, console) ? ExitCode::kSuccess : ExitCode::kFinding;
  } catch (const UsageError& error) {
    console.Notice(fmt::format("{}\n{}", error.what(), usage));
  } catch (const std::runtime_error& error) {
    if (IsInternalError(error)) throw;
    console.Notice(fmt::format("{}\n", error.what()));
  }
  return ExitCode::kFinding;
}

}  // namespace whelk
