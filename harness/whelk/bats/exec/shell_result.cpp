#include <set>

#include <fmt/format.h>

#include <whelk/bats/exec/shell_result.hpp>
#include <whelk/bats/exec/stack_formatter.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr std::size_t kMostOutput = std::size_t{1} << 20;

void Extend(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

class Judgement {
 public:
  Judgement(const ShellProcess& process, const Options& options, const TestFile* file,
            const Test* test)
      : stage_(process),
        said_(process.runtime_state()),
        options_(options),
        test_(test),
        source_(Lookup(process.environment(), "BATS_TEST_FILENAME")),
        formatter_(process.environment(), file, test, said_.reference_function) {}

  ShellResult Give() {
    ShellResult shell_result;
    for (const RuntimeState::Warning& warning : said_.warnings) {
      shell_result.warnings.push_back(
          warning.text + '\n' + Indent(Join(formatter_.Trace(warning.stack), "\n"), "      "));
    }

    const bool passed = said_.passed() && stage_.stop() == ShellProcess::Stop::kNone;
    std::vector<std::string> objections;
    if (!said_.skip_reason) {
      RequestHandler::Verification stubs = stage_.request_handler().Verify(said_.lookups);
      objections = std::move(stubs.failures);
      for (const std::string& why : stubs.bypassed_stubs)
        shell_result.warnings.push_back(fmt::format("WW05: in {}, {}\n", Owner(), why));
    }
    std::vector<std::string> findings = Leaks();
    if (passed && (options_.advise || options_.strict)) {
      Extend(findings, Holes());
      Extend(findings, SwallowedFailures());
    }
    for (const std::string& finding : findings) {
      if (options_.strict) Extend(objections, Lines(finding));
      if (!options_.strict) shell_result.warnings.push_back(Indent(finding, ""));
    }

    TestReport& report = shell_result.report;
    if (passed && objections.empty()) {
      report.outcome = said_.skip_reason ? Outcome::kSkipped : Outcome::kPassed;
      report.skip_reason = said_.skip_reason.value_or("");
      if (options_.show_passing_output) report.details = formatter_.OutputLines(Output());
      return shell_result;
    }
    const bool late = stage_.stop() == ShellProcess::Stop::kTimeout;
    report.outcome = late ? Outcome::kTimedOut : Outcome::kFailed;
    report.time_limit = said_.time_limit.value_or(std::chrono::seconds());
    const std::string output = Output();
    if (test_ != nullptr && !test_->tags.empty())
      report.details.push_back("tags: " + Join(test_->tags, " "));
    if (!passed) Extend(report.details, WhereItFailed(output));
    if (said_.title && !said_.tearing_down)
      report.details.emplace_back("The shell ended before any teardown could run.");
    Extend(report.details, objections);
    Extend(report.details, formatter_.OutputLines(output));
    Extend(report.details, Lines(said_.last_run));
    return shell_result;
  }

 private:
  std::string Output() const {
    return ReadExcerpt(Lookup(stage_.environment(), "BATS_OUT"), kMostOutput);
  }

  std::string Owner() const {
    return test_ == nullptr ? "a hook of " + source_
                            : "the test at " + formatter_.Reference(source_, test_->line);
  }

  std::vector<std::string> WhereItFailed(const std::string& output) {
    const CallStack* culprit = said_.Culprit();
    CallStack stack = culprit != nullptr ? *culprit : CallStack{};
    if (stage_.stop() == ShellProcess::Stop::kInterrupt) {
      stack.status = 130;
    } else if (stage_.stop() != ShellProcess::Stop::kNone) {
      stack.status = 1;
      stack.suffix = stage_.stop() == ShellProcess::Stop::kHang
                         ? ", as a stub hangs with no timeout around it"
                         : " due to timeout";
    } else if (culprit == nullptr) {
      stack.suffix =
          stage_.status().signal != 0
              ? fmt::format(": its shell was killed by signal {}", stage_.status().signal)
              : fmt::format(": its shell exited {} before the end", stage_.status().code);
    } else if (said_.completed && said_.teardown_status) {
      stack.status = *said_.teardown_status;
    }
    return formatter_.Failure(stack, output);
  }

  std::vector<std::string> Holes() {
    std::vector<std::string> findings;
    findings.reserve(said_.unenforced_checks.size());
    for (const auto& [line, negation] : said_.unenforced_checks) {
      findings.push_back(fmt::format(
          "WW01: {}: {} is false, but errexit ignores {}, so the test went on. {}",
          formatter_.Reference(source_, line), formatter_.Quote(formatter_.Code(source_, line)),
          negation ? "a negation" : "the left side of &&",
          negation ? "Use `run ! COMMAND`, or add `|| false`."
                   : "Give each check a line, or use `if`."));
    }
    return findings;
  }

  std::vector<std::string> SwallowedFailures() {
    std::vector<std::string> findings;
    std::set<std::size_t> seen;
    for (const CallStack& stack : said_.teardown_failures) {
      if (stack.in_runtime || stack.frames.empty()) continue;
      // Code that goes on to read the status has not lost it.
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
    if (stage_.leaks().empty()) return {};
    // A forked shell has the command line of the runtime, which would tell nobody anything.
    std::vector<std::string> names = stage_.leaks();
    for (std::string& name : names) {
      if (Contains(name, ShellSlot::kControl)) name = "(a subshell)";
    }
    return {fmt::format("WW03: {} left running, and whelk killed:\n{}", Owner(),
                        Indent(LastLines(Join(names, "\n"), 10), "      "))};
  }

  const ShellProcess& stage_;
  const RuntimeState& said_;
  const Options& options_;
  const Test* test_;
  std::string source_;
  StackFormatter formatter_;
};

}  // namespace

ShellResult InterpretShell(const ShellProcess& process, const Options& options,
                           const TestFile* file, const Test* test) {
  return Judgement(process, options, file, test).Give();
}

}  // namespace whelk::bats
