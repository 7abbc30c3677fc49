#include <sys/eventfd.h>

#include <algorithm>
#include <csignal>
#include <future>

#include <fmt/format.h>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/exec/shell_process.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

using namespace std::chrono_literals;

// After a signal: how long other processes have to heed it, and the shell to start its teardown.
constexpr auto kChildGrace = 200ms;
constexpr auto kShellGrace = 1s;
// The least that a teardown gets after a timeout.
constexpr auto kTeardownGrace = 10s;
// How long a process may take to die, or to finish its work, once the shell has exited.
constexpr auto kLeakGrace = 500ms;

constexpr std::size_t kMostForwarded = std::size_t{16} << 20;

}  // namespace

Stage::Stage(Session& session, const Inheritance& inherited, Plan plan)
    : plan_(std::move(plan)),
      booth_(session.TakeBooth()),
      clock_(inherited.time, /*keeps_up=*/true),
      control_(session, *booth_, server_, inherited, plan_.script == kTestScript),
      command_(Prepare(inherited)) {
  server_.ForgetEnvironments();
  timekeeper_.set_pace(Timekeeper::Pace::kNeverSlower);
  stream_.StreamLines([this](std::string line) { Forward(std::move(line)); });
  poller_.Watch(booth_->channel(), [this] { ReadChannel(); });
  // Only to wake the loop, which then sees the interrupt.
  poller_.Watch(InterruptDescriptor(), [this] { poller_.Forget(InterruptDescriptor()); });
}

// Its pipes may hold the remains of a message.
Stage::~Stage() {
  if (!transcript_.teardown_status || !leaks_.empty() || stop_ != Stop::kNone) booth_->Retire();
}

Command Stage::Prepare(const Inheritance& inherited) {
  Command command = inherited.command;
  command.argv = {Bash(), RuntimeFolder() + '/' + plan_.script, booth_->channel_path(),
                  booth_->engine().path() / Booth::kControl};
  command.argv.insert(command.argv.end(), plan_.args.begin(), plan_.args.end());
  for (const auto& [name, value] : plan_.variables) command.environment[name] = value;
  if (inherited.open_directory) {
    command.directory = fmt::format("/proc/{}/fd/{}", ::getpid(), inherited.open_directory->get());
  }
  command.leads_group = false;  // As under bats, `kill -- -$$` in a cleanup is harmless.
  command.descriptors[1] = command.descriptors[3] = stream_.descriptor();
  command.descriptors.try_emplace(2, stream_.descriptor());

  // In place of the parent's clock, so that mocks which its setup put in front stay in front. The
  // setup may have saved PATH, or the path of `sleep`, in other variables.
  const std::string clock = booth_->clock_folder();
  if (inherited.clock_folder.empty()) {
    if (inherited.virtual_time) command.environment["PATH"].insert(0, clock + ':');
  } else if (inherited.virtual_time) {
    for (auto& [name, value] : command.environment)
      value = ReplaceAll(value, inherited.clock_folder, clock);
  } else {
    for (auto& [name, value] : command.environment)
      value = ReplaceAll(value, inherited.clock_folder + ':', "");
  }
  if (inherited.virtual_time) booth_->AddClock();
  return command;
}

void Stage::Forward(std::string line) {
  if (forwarded_ > kMostForwarded) return;
  forwarded_ += line.size() + sizeof(std::string);
  plan_.on_line(forwarded_ > kMostForwarded ? "# [whelk left out the rest of this output]"
                                            : std::move(line));
}

void Stage::ReadChannel() {
  const bool had_begun = transcript_.title.has_value();
  ReadSome(booth_->channel(), received_);
  transcript_.Consume(received_);
  if (had_begun || !transcript_.title) return;
  plan_.on_begin(*transcript_.title);
  if (transcript_.time_limit) {
    virtual_limit_ = clock_.now() + *transcript_.time_limit;
    real_limit_ = RealClock::now() + *transcript_.time_limit;
  }
}

void Stage::RunUntil(const std::function<bool()>& done) {
  while (!tree_.status() && !done()) {
    if (InterruptSignal() != 0 && !std::exchange(interrupt_handled_, true)) {
      Halt(Stop::kInterrupt);
    } else if (RealClock::now() >= real_limit_ || clock_.now() >= virtual_limit_) {
      Halt(Stop::kTimeout);
    } else if (!timekeeper_.Turn(real_limit_)) {
      Halt(transcript_.time_limit ? Stop::kTimeout : Stop::kHang);
    }
  }
}

// The shell is spared as long as there is hope that it says where it was, and runs its teardown.
void Stage::Halt(Stop why) {
  const bool again = stop_ != Stop::kNone && why != Stop::kInterrupt;
  if (!again) stop_ = why;
  virtual_limit_ = Time::max();
  if (transcript_.time_limit)
    real_limit_ =
        RealClock::now() + std::max<std::chrono::seconds>(*transcript_.time_limit, kTeardownGrace);

  const bool in_teardown = transcript_.tearing_down;
  const auto wait_for_shell = [&](RealClock::duration grace) {
    const auto reacted = [&] { return tree_.status() || transcript_.tearing_down != in_teardown; };
    for (const auto limit = RealClock::now() + grace; !reacted() && RealClock::now() < limit;)
      poller_.Poll(limit);
    return reacted();
  };
  const std::vector<pid_t> signalled = proc::Descendants(tree_.root());
  for (const pid_t pid : signalled) ::kill(pid, why == Stop::kInterrupt ? SIGINT : SIGTERM);
  if (wait_for_shell(kChildGrace)) return;
  for (const pid_t pid : proc::Descendants(tree_.root())) {
    if (pid != tree_.leader()) ::kill(pid, SIGKILL);
  }
  if (!wait_for_shell(kShellGrace)) tree_.Kill();
}

std::optional<Inheritance> Stage::RunUntilReady() {
  RunUntil([this] { return transcript_.ready; });
  if (tree_.status()) return std::nullopt;
  Inheritance inheritance = control_.inheritance();
  if (inheritance.virtual_time) {
    timekeeper_.Settle(RealClock::now() + kLeakGrace);
    inheritance.clock_folder = booth_->clock_folder();
    inheritance.time = clock_.now();
    inheritance.virtual_time = tree_.Survivors().size() == 1;
  }
  stream_.Drain();
  return inheritance;
}

void Stage::StandBy(const std::function<void()>& work) {
  const Fd finished(::eventfd(0, EFD_CLOEXEC));
  bool done = false;
  poller_.Watch(finished.get(), [&] { done = true; });
  timekeeper_.set_pace(Timekeeper::Pace::kReal);
  std::future<void> serving = std::async(std::launch::async, [&] {
    while (!done) timekeeper_.Turn(RealClock::now() + 1h);
  });
  const auto stop_serving = [&] {
    ::eventfd_write(finished.get(), 1);
    serving.wait();
    poller_.Forget(finished.get());
  };
  try {
    work();
  } catch (...) {
    stop_serving();
    throw;
  }
  stop_serving();
  serving.get();
  timekeeper_.set_pace(Timekeeper::Pace::kNeverSlower);
  interrupt_handled_ = InterruptSignal() != 0;  // Its tests had that one. The teardown is to run.
}

void Stage::RunToEnd() {
  if (transcript_.ready || plan_.script == kTestScript) booth_->Resume();
  RunUntil([] { return false; });
  if (stop_ == Stop::kNone) {
    timekeeper_.Settle(RealClock::now() + kLeakGrace);
    leaks_ = tree_.Survivors();
  }
  tree_.Kill();
  while (poller_.Poll()) {
  }
  if (std::string unended = stream_.Take(); !unended.empty()) Forward(std::move(unended));
}

}  // namespace whelk::bats
