#include <algorithm>
#include <csignal>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/bats/exec/shell_process.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

using namespace std::chrono_literals;

// After a signal, the time that child processes have to exit, and that the shell then has to start
// its teardown.
constexpr auto kChildGrace = 200ms;
constexpr auto kShellGrace = 1s;
// The minimum time that a teardown gets after a timeout.
constexpr auto kTeardownGrace = 10s;
// How long a process may take to finish after the shell has exited.
constexpr auto kLeakGrace = 500ms;

constexpr std::size_t kMaxForwarded = std::size_t{16} << 20;

}  // namespace

ShellProcess::ShellProcess(Session& session, const ShellState& inherited, Plan plan)
    : session_(session),
      plan_(std::move(plan)),
      virtual_time_(inherited.virtual_time),
      shell_slot_(session.TakeSlot()),
      clock_(inherited.time, /*flows=*/true),
      request_handler_(session, *shell_slot_, run_.server(), inherited, plan_.script == kTestScript,
                       *plan_.shell, [this] { return Scripts(); }),
      command_(Prepare(inherited)) {
  runtime_state_.scripts = [this] { return Scripts(); };
  run_.Start(command_, {.reaper = shell_slot_->reaper()});
  run_.server().ForgetEnvironments();
  run_.clock_driver().set_pace(ClockDriver::Pace::kNeverSlower);
  stream_.StreamLines([this](std::string line) { Forward(std::move(line)); });
  run_.poller().Watch(shell_slot_->channel(), [this] { ReadChannel(); });
  // This handler only wakes the loop, which then checks for the interrupt.
  run_.poller().Watch(InterruptDescriptor(),
                      [this] { run_.poller().Forget(InterruptDescriptor()); });
}

// After an abnormal end, the slot's pipes may still contain part of a message.
ShellProcess::~ShellProcess() {
  if (!runtime_state_.teardown_status || !leaks_.empty() || stop_ != Stop::kNone)
    shell_slot_->PreventReuse();
}

Command ShellProcess::Prepare(const ShellState& inherited) {
  Command command = inherited.command;
  command.argv = session_.CommandOf(shell());
  command.argv.insert(command.argv.end(), {script(), shell_slot_->channel_path(),
                                           shell_slot_->all_stubs().path() / ShellSlot::kControl});
  command.argv.insert(command.argv.end(), plan_.args.begin(), plan_.args.end());
  for (const auto& [name, value] : plan_.variables) command.environment[name] = value;
  if (inherited.open_directory) {
    command.directory = fmt::format("/proc/{}/fd/{}", ::getpid(), inherited.open_directory->get());
  }
  command.leads_group = false;  // As under bats, `kill -- -$$` in a cleanup does no harm.
  command.descriptors[1] = command.descriptors[3] = stream_.descriptor();
  command.descriptors.try_emplace(2, stream_.descriptor());

  // This shell's clock directory replaces the parent's in place, so that mocks which the setup put
  // earlier on PATH stay there. All variables are rewritten, because the setup may have saved PATH
  // or the path of `sleep` in another variable.
  const std::string clock = shell_slot_->clock_directory();
  if (inherited.clock_directory.empty()) {
    if (inherited.virtual_time) command.environment["PATH"].insert(0, clock + ':');
  } else if (inherited.virtual_time) {
    for (auto& [name, value] : command.environment)
      value = ReplaceAll(value, inherited.clock_directory, clock);
  } else {
    for (auto& [name, value] : command.environment)
      value = ReplaceAll(value, inherited.clock_directory + ':', "");
    RemoveClockPreload(command.environment);
  }
  if (inherited.virtual_time) {
    shell_slot_->AddClock();
    PreloadClock(shell_slot_->all_stubs().clock().path(), command.environment);
  }
  return command;
}

std::vector<const TestFile*> ShellProcess::Scripts() const {
  std::vector<const TestFile*> scripts{plan_.file.get()};
  for (const auto& entry : session_.translated_files().entries())
    scripts.push_back(entry.file.get());
  return scripts;
}

std::vector<TranslatedFiles::Entry> ShellProcess::TranslatedSources() const {
  std::vector<TranslatedFiles::Entry> sources = session_.translated_files().entries();
  if (plan_.file) sources.push_back({plan_.file, Lookup(environment(), "BATS_TEST_SOURCE")});
  return sources;
}

void ShellProcess::Forward(std::string line) {
  if (forwarded_ > kMaxForwarded) return;
  end_to_end_.OnLine(line);
  forwarded_ += line.size() + sizeof(std::string);
  plan_.on_line(forwarded_ > kMaxForwarded ? "# [whelk left out the rest of this output]"
                                           : std::move(line));
}

void ShellProcess::ReadChannel() {
  const bool had_begun = runtime_state_.title.has_value();
  ReadSome(shell_slot_->channel(), received_);
  runtime_state_.Consume(received_);
  if (!had_begun && runtime_state_.title) end_to_end_.OnStart();
  end_to_end_.OnMessages();
  if (had_begun || !runtime_state_.title) return;
  plan_.on_begin(*runtime_state_.title);
  if (runtime_state_.time_limit) {
    clock_.set_deadline(clock_.now() + *runtime_state_.time_limit);
    run_.SetTimeLimit(*runtime_state_.time_limit);
  }
}

void ShellProcess::RunUntil(const std::function<bool()>& done) {
  const auto stop = [&] {
    return done() || end_to_end_.waits_for_teardown() ||
           (InterruptSignal() != 0 && !interrupt_handled_);
  };
  while (!run_.tree().status() && !done()) {
    const RunLoop::End end = run_.Run(stop);
    if (end == RunLoop::End::kDeadline || end == RunLoop::End::kHung) {
      Terminate(runtime_state_.time_limit ? Stop::kTimeout : Stop::kHang);
    } else if (end_to_end_.waits_for_teardown()) {
      if (end_to_end_.StartTeardown()) AllowTeardown();
    } else if (end == RunLoop::End::kStopRequested && !done()) {
      interrupt_handled_ = true;
      Terminate(Stop::kInterrupt);
    }
  }
}

// Neither the time that has passed nor an earlier interrupt may cut the teardown short.
void ShellProcess::AllowTeardown() {
  interrupt_handled_ = InterruptSignal() != 0;
  clock_.set_deadline(Time::max());
  if (runtime_state_.time_limit)
    run_.SetTimeLimit(std::max(*runtime_state_.time_limit, kTeardownGrace));
}

// The shell itself is killed last, so that it has a chance to report its position and to run its
// teardown.
void ShellProcess::Terminate(Stop why) {
  const bool again = stop_ != Stop::kNone && why != Stop::kInterrupt;
  if (!again) stop_ = why;
  end_to_end_.OnTimeout();
  AllowTeardown();

  const bool in_teardown = runtime_state_.tearing_down;
  const auto wait_for_shell = [&](RealClock::duration grace) {
    if (!run_.tree().status() && run_.tree().leader() > 0) ::kill(run_.tree().leader(), SIGCONT);
    const auto reacted = [&] {
      return run_.tree().status() || runtime_state_.tearing_down != in_teardown;
    };
    for (const auto limit = RealClock::now() + grace; !reacted() && RealClock::now() < limit;)
      run_.poller().Poll(limit);
    return reacted();
  };
  const int signal = why == Stop::kInterrupt ? SIGINT : SIGTERM;
  // runtime/posix/trap.sh says why a POSIX shell gets another signal.
  const int shell_signal =
      signal == SIGTERM && shell().dialect == Dialect::kPosix ? SIGVTALRM : signal;
  const pid_t leader = run_.tree().leader();
  if (session_.options().kept_processes &&
      StopForeground(leader, shell_signal, signal, wait_for_shell))
    return;
  const std::vector<pid_t> signalled = proc::Descendants(run_.tree().root());
  for (const pid_t pid : signalled) ::kill(pid, pid == leader ? shell_signal : signal);
  if (wait_for_shell(kChildGrace)) return;
  for (const pid_t pid : proc::Descendants(run_.tree().root())) {
    if (pid != run_.tree().leader()) ::kill(pid, SIGKILL);
  }
  if (!wait_for_shell(kShellGrace)) run_.tree().Kill();
}

std::optional<ShellState> ShellProcess::RunUntilReady() {
  end_to_end_.OnStart();
  RunUntil([this] { return runtime_state_.ready; });
  if (run_.tree().status()) return std::nullopt;
  ShellState shell_state = request_handler_.shell_state();
  if (shell_state.virtual_time) {
    run_.clock_driver().WaitUntilIdle(RealClock::now() + kLeakGrace);
    shell_state.clock_directory = shell_slot_->clock_directory();
    shell_state.time = clock_.now();
    shell_state.virtual_time = run_.tree().RunningCommands().size() == 1;
  }
  stream_.Drain();
  return shell_state;
}

void ShellProcess::ServeBackgroundJobs(int until_readable) {
  bool done = false;
  run_.poller().Watch(until_readable, [&] { done = true; });
  run_.clock_driver().set_pace(ClockDriver::Pace::kReal);
  while (!done) run_.clock_driver().Step(RealClock::time_point::max());
  run_.poller().Forget(until_readable);
  run_.clock_driver().set_pace(ClockDriver::Pace::kNeverSlower);
  // The interrupt was for the tests, not the teardown.
  interrupt_handled_ = InterruptSignal() != 0;
}

void ShellProcess::RunToEnd() {
  if (runtime_state_.ready || plan_.script == kTestScript) {
    end_to_end_.OnStart();
    shell_slot_->Resume();
  }
  RunUntil([] { return false; });
  if (stop_ == Stop::kNone) {
    run_.clock_driver().WaitUntilIdle(RealClock::now() + kLeakGrace);
    if (!session_.options().kept_processes) leaks_ = run_.tree().RunningCommands();
  }
  run_.poller().Poll();
  if (!runtime_state_.passed()) end_to_end_.OnFailure();
  if (session_.options().kept_processes) end_to_end_.KeepProcesses(stream_);
  run_.tree().Kill();
  while (run_.poller().Poll()) {
  }
  if (std::string unended = stream_.Take(); !unended.empty()) Forward(std::move(unended));
}

}  // namespace whelk::bats
