#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/bats/exec/posix_output.hpp>
#include <whelk/bats/exec/shell_result.hpp>
#include <whelk/bats/exec/stack/stack_formatter.hpp>
#include <whelk/sandbox/missing_commands.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr std::size_t kMaxOutput = std::size_t{1} << 20;

void AppendLines(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

class ResultBuilder {
 public:
  ResultBuilder(const ShellProcess& process, const Options& options, const TestFile* file,
                const Test* test)
      : process_(process),
        state_(process.runtime_state()),
        options_(options),
        test_(test),
        source_(Lookup(process.environment(), "BATS_TEST_FILENAME")),
        formatter_(process.environment(), file, test, state_.reference_function) {
    if (process.shell().dialect == Dialect::kPosix)
      posix_.emplace(process.shell(), process.script(), process.TranslatedSources(), ReadOutput());
  }

  ShellResult Build() {
    ShellResult shell_result;
    for (const RuntimeState::Warning& warning : state_.warnings) {
      shell_result.warnings.push_back(
          warning.text + '\n' + Indent(Join(formatter_.Trace(warning.stack), "\n"), "      "));
    }

    for (const std::string& script : state_.sh_scripts)
      shell_result.warnings.push_back(ScriptInOtherShell(script));

    const bool passed = state_.passed() && process_.stop() == ShellProcess::Stop::kNone;
    std::vector<std::string> failures;
    if (!state_.skip_reason) {
      RequestHandler::Verification stubs = process_.request_handler().Verify(state_.lookups);
      failures = std::move(stubs.failures);
      for (const std::string& why : stubs.bypassed_stubs)
        shell_result.warnings.push_back(fmt::format("WW05: in {}, {}\n", Subject(), why));
    }
    std::vector<std::string> findings = Leaks();
    if (passed && (options_.advise || options_.strict)) {
      AppendLines(findings, UnenforcedChecks());
      AppendLines(findings, IgnoredTeardownFailures());
      AppendLines(findings, IgnoredBashFeatures());
    }
    for (const std::string& finding : findings) {
      if (options_.strict) AppendLines(failures, Lines(finding));
      if (!options_.strict) shell_result.warnings.push_back(Indent(finding, ""));
    }

    TestReport& report = shell_result.report;
    if (passed && failures.empty()) {
      report.outcome = state_.skip_reason ? Outcome::kSkipped : Outcome::kPassed;
      report.skip_reason = state_.skip_reason.value_or("");
      if (options_.show_passing_output) report.details = formatter_.OutputLines(Output());
      return shell_result;
    }
    const bool timed_out = process_.stop() == ShellProcess::Stop::kTimeout;
    report.outcome = timed_out ? Outcome::kTimedOut : Outcome::kFailed;
    report.time_limit = state_.time_limit.value_or(std::chrono::seconds());
    const std::string output = Output();
    if (test_ != nullptr && !test_->tags.empty())
      report.details.push_back("tags: " + Join(test_->tags, " "));
    if (!passed) AppendLines(report.details, WhereItFailed(output));
    report.failed_line = FailedLineOfTestFile();
    if (state_.title && !state_.tearing_down)
      report.details.emplace_back("The shell ended before any teardown could run.");
    AppendLines(report.details, failures);
    AppendLines(report.details, formatter_.OutputLines(output));
    AppendLines(report.details, Lines(state_.last_run));
    AppendLines(report.details, Hints(output, /*has_own_cause=*/!failures.empty()));
    return shell_result;
  }

 private:
  std::string Output() const { return posix_ ? posix_->text() : ReadOutput(); }

  std::string ReadOutput() const {
    return ReadExcerpt(Lookup(process_.environment(), "BATS_OUT"), kMaxOutput);
  }

  std::string Subject() const {
    return test_ == nullptr ? "a hook of " + source_
                            : "the test at " + formatter_.Reference(source_, test_->line);
  }

  std::size_t FailedLineOfTestFile() const {
    const CallStack* cause = state_.FailureCause();
    if (cause == nullptr || cause->frames.empty()) return 0;
    const Frame& outermost = cause->frames.back();
    const bool in_test_file = formatter_.UserFile(outermost.file) == source_;
    return in_test_file && outermost.precision == Frame::Line::kExact ? outermost.line : 0;
  }

  std::vector<std::string> WhereItFailed(const std::string& output) {
    const CallStack* cause = state_.FailureCause();
    CallStack stack = cause != nullptr ? *cause : CallStack{};
    if (process_.stop() == ShellProcess::Stop::kInterrupt) {
      stack.status = 130;
    } else if (process_.stop() != ShellProcess::Stop::kNone) {
      stack.status = 1;
      stack.suffix = process_.stop() == ShellProcess::Stop::kHang
                         ? " because a stub hangs and no timeout limits the call"
                         : " due to timeout";
    } else if (cause == nullptr) {
      stack.suffix =
          process_.status().signal != 0
              ? fmt::format(": its shell was killed by signal {}", process_.status().signal)
              : fmt::format(": its shell exited early with status {}", process_.status().code);
    } else if (state_.completed && state_.teardown_status) {
      stack.status = *state_.teardown_status;
    }
    if (!posix_) return formatter_.Failure(stack, output);

    posix_->LocateSyntaxError(stack);
    std::vector<std::string> lines;
    if (stack.frames.empty() && !stack.entry.empty()) {
      lines.push_back(
          fmt::format("{} failed with status {}{}. whelk does not know the line, as in a file that "
                      "`.` and not `load` has read.",
                      formatter_.Quote(stack.entry), stack.status, stack.suffix));
    } else {
      lines = formatter_.Failure(stack, output);
    }
    AppendLines(lines, posix_->ExplainNeedForBash(stack));
    return lines;
  }

  // In `if [[ ... ]]`, for example, the missing command is merely false.
  std::vector<std::string> IgnoredBashFeatures() const {
    const std::vector<std::string> why =
        posix_ ? posix_->ExplainNeedForBash({}) : std::vector<std::string>{};
    if (why.empty()) return {};
    return {fmt::format("WW06: {} continued after an error of the shell. {}", Subject(),
                        Join(why, " "))};
  }

  std::string ScriptInOtherShell(const std::string& script) const {
    return fmt::format(
        "WW07: {0} ran under the system's sh, and not under {1}. To test it under {1}, define "
        "`main() {{ . {2}; }}`, and use `run main`.\n",
        OnOneLine(script), process_.shell().name,
        OnOneLine(ShellQuote(Contains(script, "/") ? script : "./" + script)));
  }

  // Returns the likely causes of a failure that its own messages do not name.
  std::vector<std::string> Hints(const std::string& output, bool has_own_cause) const {
    const auto is_ours = [](const std::string& name) { return name.starts_with("whelk_"); };
    if (std::ranges::any_of(MissingCommands(output), is_ours))
      return {"The whelk_* functions need `bats_load_library whelk` at the top of the file."};
    if (has_own_cause || !process_.skipped_time()) return {};
    return {
        "Virtual time is a possible cause: file times, static programs and processes outside the "
        "test stay in real time. Try without --virtual-time."};
  }

  std::vector<std::string> UnenforcedChecks() {
    std::vector<std::string> findings;
    findings.reserve(state_.unenforced_checks.size());
    for (const auto& [line, negation] : state_.unenforced_checks) {
      findings.push_back(fmt::format(
          "WW01: {}: {} is false, but errexit ignores {}, so the test continued. {}",
          formatter_.Reference(source_, line), formatter_.Quote(formatter_.Code(source_, line)),
          negation ? "a negation" : "the left side of &&",
          negation ? "Use `run ! COMMAND`, or add `|| false`."
                   : "Put each check on its own line, or use `if`."));
    }
    return findings;
  }

  std::vector<std::string> IgnoredTeardownFailures() {
    std::vector<std::string> findings;
    std::set<std::size_t> seen;
    for (const CallStack& stack : state_.teardown_failures) {
      if (stack.in_runtime || stack.frames.empty()) continue;
      // The failure is not ignored if the code goes on to read the status.
      const Frame& inner = stack.frames.front();
      if (Contains(
              formatter_.Code(inner.file, inner.line) + formatter_.Code(inner.file, inner.line + 1),
              "$?"))
        continue;
      const Frame& outer = stack.frames.back();
      if (!seen.insert(outer.line).second) continue;
      findings.push_back(
          fmt::format("WW02: {}: {} failed, but only the last command of {} counts. Add `|| "
                      "return`, or `|| true`.",
                      formatter_.Reference(outer.file, outer.line),
                      formatter_.Quote(formatter_.Code(outer.file, outer.line)), outer.function));
    }
    return findings;
  }

  std::vector<std::string> Leaks() const {
    if (process_.leaks().empty()) return {};
    std::vector<std::string> names = process_.leaks();
    for (std::string& name : names) name = ProcessName(name);
    return {
        fmt::format("WW03: {} left processes running. Stop them in a teardown. whelk killed:\n{}",
                    Subject(), Indent(LastLines(Join(names, "\n"), 10), "      "))};
  }

  const ShellProcess& process_;
  const RuntimeState& state_;
  const Options& options_;
  const Test* test_;
  std::string source_;
  StackFormatter formatter_;
  std::optional<PosixOutput> posix_;
};

}  // namespace

ShellResult InterpretShell(const ShellProcess& process, const Options& options,
                           const TestFile* file, const Test* test) {
  return ResultBuilder(process, options, file, test).Build();
}

}  // namespace whelk::bats
