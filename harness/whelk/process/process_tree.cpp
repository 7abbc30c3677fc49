#include <sys/socket.h>

#include <csignal>

#include <whelk/process/process_tree.hpp>

// Boost.Process 1.81 uses the first two without including them.
// clang-format off
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
// clang-format on

#include <whelk/process/keeper_report.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/process/spawn.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>

namespace whelk {

// Boost.Process holds a pidfd, so that a wait or a kill cannot hit a reused pid.
struct ProcessTree::Keeper {
  explicit Keeper(pid_t pid) : process(context.get_executor(), pid) {}
  boost::asio::io_context context{1};
  boost::process::v2::process process;
};

ProcessTree::ProcessTree(const Command& command, Poller& poller)
    : poller_(poller), program_(command.argv.at(0)) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw SystemError("cannot start " + program_);
  }
  control_ = Fd(ends[0]);
  const Fd theirs(ends[1]);

  Command kept = command;
  const int slot = std::max(kept.descriptors.empty() ? 0 : kept.descriptors.rbegin()->first, 2) + 1;
  kept.descriptors[slot] = theirs.get();
  kept.argv.insert(kept.argv.begin(), {HelperPath("keeper").string(), std::to_string(slot)});
  try {
    root_ = Spawn(std::move(kept));
  } catch (const std::system_error& error) {
    const std::string where = command.directory.empty() ? "" : " in " + command.directory.string();
    throw SystemError("cannot start " + program_ + where, error.code().value());
  }
  keeper_ = std::make_unique<Keeper>(root_);
  poller_.Watch(control_.get(), [this] { ReadReport(); });
}

ProcessTree::~ProcessTree() { Kill(); }

void ProcessTree::ReadReport() {
  KeeperReport report;
  const ssize_t size = ::recv(control_.get(), &report, sizeof report, MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (size != sizeof report) {
    Kill();
    return;
  }
  switch (report.kind) {
    case KeeperReport::kStarted:
      leader_ = report.value;
      break;
    case KeeperReport::kCannotExec:
      throw SystemError("cannot run " + program_, report.value);
    case KeeperReport::kExited:
      status_ = ExitStatus::FromNative(report.value);
      break;
  }
}

std::vector<std::string> ProcessTree::Survivors() const {
  std::vector<std::string> survivors;
  if (empty()) return survivors;
  for (const pid_t pid : proc::Descendants(root_)) {
    std::string line = proc::CommandLine(pid);
    if (!line.empty()) survivors.push_back(std::move(line));
  }
  return survivors;
}

void ProcessTree::Kill() {
  if (empty()) return;
  poller_.Forget(control_.get());
  control_.Close();        // The keeper's cue.
  ::kill(root_, SIGCONT);  // A test may have stopped it.
  boost::system::error_code ignored;
  keeper_->process.wait(ignored);
  // If a test killed the keeper, the command's own group is all that can still be found.
  if (keeper_->process.native_exit_code() != 0 && leader_ > 0) ::kill(-leader_, SIGKILL);
  if (!status_) status_ = ExitStatus{.code = 128 + SIGKILL, .signal = SIGKILL};
}

}  // namespace whelk
