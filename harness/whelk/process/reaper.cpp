#include <fcntl.h>
#include <spawn.h>

#include <csignal>

#include <whelk/process/reaper.hpp>

// Boost.Process 1.81 uses the first two headers without including them.
// clang-format off
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
// clang-format on

#include <whelk/process/reaper_protocol.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/socket_messages.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace {

// Starts the reaper in a new session, with every signal blocked and at its default action. The
// reaper inherits no descriptor except the socket.
//
// Boost's launchers leak descriptors or zombies, and fork is slow in a large parent.
pid_t Spawn(std::string program, int socket) {
  posix_spawn_file_actions_t actions{};
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, socket, kReaperSocket);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, kReaperSocket + 1);

  posix_spawnattr_t attributes{};
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);

  const std::array<char*, 2> argv{program.data(), nullptr};
  pid_t pid = 0;
  const int error = ::posix_spawn(&pid, argv[0], &actions, &attributes, argv.data(), &argv[1]);
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) throw SystemError("cannot start " + program, error);
  return pid;
}

}  // namespace

// Boost.Process holds a pidfd, so that a wait cannot hit a reused pid.
struct Reaper::Process {
  explicit Process(pid_t pid) : process(context.get_executor(), pid) {}
  boost::asio::io_context context{1};
  boost::process::v2::process process;
};

Reaper::Reaper() = default;

Reaper::~Reaper() { Shutdown(); }

void Reaper::Start() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw SystemError("cannot start a process");
  }
  socket_ = Fd(ends[0]);
  const Fd theirs(ends[1]);
  pid_ = Spawn(HelperPath("reaper"), theirs.get());
  process_ = std::make_unique<Process>(pid_);
}

void Reaper::Launch(const Command& command) {
  if (!process_) Start();
  wire::Writer request;
  request.Put(command.argv).Put(command.environment.size());
  for (const auto& [name, value] : command.environment) request.Put(name + '=' += value);
  request.Put(command.directory.native()).Put(command.leads_group);
  std::vector<int> ours;
  for (const auto& [number, descriptor] : command.descriptors) {
    request.Put(number);
    ours.push_back(descriptor);
  }
  if (wire::SendAttached(socket(), wire::Frame(request), ours)) return;
  const int error = errno;
  Shutdown();
  throw SystemError("cannot start " + command.argv.at(0), error);
}

void Reaper::KillAll() const {
  wire::Send(socket(), {});
  ::kill(pid_, SIGCONT);  // A test may have stopped the reaper.
}

void Reaper::Release(std::span<const int> pipes) {
  if (!wire::SendAttached(socket(), wire::Writer().Put(kReleaseMessage).bytes(), pipes))
    throw SystemError("cannot keep the processes of a test");
  process_->process.detach();
  process_.reset();
  socket_.Close();
}

bool Reaper::Shutdown() {
  if (!process_) return true;
  // Unlike close, shutdown takes effect even if a process that another thread is starting still
  // holds a copy of the socket.
  ::shutdown(socket(), SHUT_RDWR);
  socket_.Close();
  boost::system::error_code ignored;
  process_->process.wait(ignored);
  return std::exchange(process_, nullptr)->process.native_exit_code() == 0;
}

}  // namespace whelk
