#include <csignal>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/end_to_end_shell.hpp>
#include <whelk/bats/end_to_end/failure_command.hpp>
#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/process/interrupt.hpp>

namespace whelk::bats {
namespace {

std::string ScopeOf(const std::string& script) {
  constexpr std::string_view kPrefix = "bats-exec-";
  return script.starts_with(kPrefix) ? script.substr(kPrefix.size()) : "";
}

std::string LabelOf(const std::string& scope, const Environment& environment) {
  if (scope == "suite") return scope;
  return scope + ' ' +
         Lookup(environment, scope == "test" ? "BATS_SUITE_TEST_NUMBER" : "BATS_TEST_FILE_NUMBER");
}

std::string_view OutcomeWord(const TestReport& report) {
  if (report.outcome == Outcome::kTimedOut) return "timed out";
  if (report.outcome == Outcome::kSkipped) return "skipped";
  return report.failed() ? "failed" : "passed";
}

}  // namespace

EndToEndShell::EndToEndShell(const Options& options, const std::string& script,
                             const ShellInfo& shell, Command& command, RunLoop& run,
                             ShellSlot& slot, RuntimeState& state)
    : options_(options),
      shell_(shell),
      command_(command),
      run_(run),
      slot_(slot),
      state_(state),
      scope_(ScopeOf(script)) {
  if (!scope_.empty() && (options.live || !options.on_failure.empty()))
    log_.emplace(run.poller(), options.print_live, LabelOf(scope_, command.environment));
  if (log_ && options.live) log_->Follow(Lookup(command.environment, "BATS_OUT"));
  // A signal may end the shell's wait, and the next shell would then read this one's reply.
  if (!options.on_failure.empty()) slot.PreventReuse();

  // A daemon with whelk's own standard error would keep the pipe of a CI job open.
  if (options.kept_processes && options.origin.descriptors.contains(STDERR_FILENO)) {
    errors_.emplace(run.poller());
    errors_->StreamLines([to = options.origin.descriptors.at(STDERR_FILENO)](
                             const std::string& line) { WriteAll(to, line + '\n'); });
    command.descriptors[STDERR_FILENO] = errors_->descriptor();
  }
}

std::string EndToEndShell::Title() const {
  if (scope_ != "test") return (state_.ready ? "teardown_" : "setup_") + scope_;
  return state_.title.value_or(Lookup(command_.environment, "BATS_TEST_DESCRIPTION"));
}

void EndToEndShell::OnStart() {
  if (!log_) return;
  const std::filesystem::path file = Lookup(command_.environment, "BATS_TEST_FILENAME");
  log_->StartSection(
      fmt::format("{}: {}{}", file.lexically_proximate(options_.origin.directory).string(), Title(),
                  shell_.name == "bash" ? "" : fmt::format(" [{}]", shell_.name)));
}

void EndToEndShell::OnMessages() {
  for (const auto& [mark, text] : std::exchange(state_.live_messages, {})) {
    if (log_) log_->Print(mark, text);
    slot_.ConfirmPrinted();
  }
  if (log_ && state_.ready) log_->Flush();  // The setup's output precedes that of the tests.
}

// With one job these lines reach standard output at once, but with more they wait for their turn.
void EndToEndShell::OnLine(const std::string& line) {
  if (log_ && options_.live && options_.jobs > 1) log_->Print(" ", line);
}

void EndToEndShell::OnResult(const TestReport& report) {
  if (report.failed()) OnFailure();
  if (!log_ || !options_.live) return;
  log_->Flush();
  if (scope_ == "test" || report.failed())
    log_->Print("==", fmt::format("{}: {}", OutcomeWord(report), Title()));
}

bool EndToEndShell::waits_for_teardown() const {
  return !options_.on_failure.empty() && state_.tearing_down && !teardown_started_;
}

bool EndToEndShell::StartTeardown() {
  teardown_started_ = true;
  const bool unenforced = options_.strict && !state_.unenforced_checks.empty();
  const bool ran = (!state_.completed || unenforced) && OnFailure();
  slot_.Resume();
  return ran;
}

bool EndToEndShell::MayRunFailureCommand() const {
  return log_ && !options_.on_failure.empty() && !failure_command_ran_ && InterruptSignal() == 0;
}

bool EndToEndShell::OnFailure() {
  if (!MayRunFailureCommand()) return false;
  failure_command_ran_ = true;
  RunFailureCommand(options_, command_.environment, Title(), run_.poller(), *log_);
  return true;
}

void EndToEndShell::OnTimeout() {
  if (!MayRunFailureCommand() || run_.tree().leader() <= 0) return;
  ::kill(run_.tree().leader(), SIGSTOP);
  OnFailure();
}

void EndToEndShell::KeepProcesses(OutputCapture& stream) {
  std::vector<int> pipes{stream.read_end(), slot_.channel()};
  stream.Drain();
  if (errors_) {
    WriteAll(options_.origin.descriptors.at(STDERR_FILENO), errors_->Take());
    pipes.push_back(errors_->read_end());
  }
  if (run_.tree().empty()) return;
  for (const int pipe : pipes) run_.poller().Forget(pipe);
  slot_.PreventReuse();
  run_.tree().Release(pipes);
  options_.kept_processes->Add(run_.tree().root());
}

}  // namespace whelk::bats
