// root DIRECTORY [OPTION VALUE]... -- COMMAND [ARG]...
// root --copy-input FILE
//
// Runs a command in a private root, and exits as the command did. This process stays outside the
// namespaces, and forwards signals. The second form fills a file of the private root.
#include <fcntl.h>
#include <linux/sched.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cstdlib>
#include <cstring>
#include <span>
#include <system_error>

#include <whelk/process/confine/id_maps.hpp>
#include <whelk/process/helper_exit.hpp>

#include "init.hpp"
#include "system.hpp"
#include "written_files.hpp"

namespace whelk::root {
namespace {

constexpr const char* kForbiddenAdvice =
    "A private root needs user namespaces with mounts and ptrace, and something forbids them:\n"
    "- On Ubuntu 24.04 and later, AppArmor does. Run\n"
    "  `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.\n"
    "- In Docker, the default profiles do. Start the container with\n"
    "  `--security-opt seccomp=unconfined --security-opt apparmor=unconfined`.\n"
    "- Elsewhere, the sysctl user.max_user_namespaces or kernel.unprivileged_userns_clone may be "
    "0.\n"
    "- Under `whelk mutate` and `whelk sweep`, Landlock does. Install bubblewrap.\n";
constexpr const char* kOverlayAdvice =
    "A private root needs Linux 5.13 or later with overlayfs, and a TMPDIR that is on neither an\n"
    "overlay nor NFS. In a container, set TMPDIR to a volume or a tmpfs.\n";

pid_t init_pid = 0;

extern "C" void Forward(int signal, siginfo_t* info, void* /*context*/) {
  // A terminal has sent its signal to the command too.
  if (info->si_code != SI_KERNEL) ::sigqueue(init_pid, ForwardingSignal(), {.sival_int = signal});
}

[[noreturn]] void Fail(const Fd& record, const std::system_error& error) {
  const int code = error.code().value();
  const std::string_view what = error.what();
  const bool forbidden = code == EPERM || code == EACCES || what.starts_with("setting up") ||
                         what.starts_with("creating");
  const bool overlay = what.starts_with("mounting an overlay") || code == ENOSYS;
  const std::string message = "cannot enter the private root: " + std::string(what) + '\n' +
                              (forbidden ? kForbiddenAdvice
                               : overlay ? kOverlayAdvice
                                         : "");
  WriteAll(record.get(), message);
  WriteAll(STDERR_FILENO, "whelk: " + message);
  ::_exit(125);
}

Plan ReadPlan(std::span<char*> words) {
  Plan plan;
  plan.directory = words.front();
  std::size_t next = 1;
  for (; next + 1 < words.size() && std::strcmp(words[next], "--") != 0; next += 2) {
    const std::string_view option = words[next];
    const char* const value = words[next + 1];
    if (option == "--readable") plan.readable.emplace_back(value);
    if (option == "--writable") plan.writable.emplace_back(value);
    if (option == "--stubs") plan.stub_directories.emplace_back(value);
    if (option == "--provide") plan.provided.emplace_back(value);
    if (option == "--hide") plan.hidden.emplace_back(value);
  }
  if (next + 1 >= words.size()) ::_exit(2);
  plan.argv.assign(words.begin() + static_cast<std::ptrdiff_t>(next) + 1, words.end());
  return plan;
}

// Returns an invalid descriptor outside whelk's confinement.
Fd ConnectToConfinement() {
  if (::geteuid() != 0) return {};
  Fd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  char ready = 0;
  const bool connected = ::connect(socket.get(), MappingAddress(), sizeof kMappingSocket) == 0 &&
                         ::read(socket.get(), &ready, 1) == 1;
  return connected ? std::move(socket) : Fd();
}

// Returns whether every id of the machine is mapped.
bool MapIds(pid_t pid, const Fd& confinement) {
  constexpr const char* kWhat = "setting up the user namespace";
  if (confinement) {
    int error = EPIPE;
    if (::write(confinement.get(), &pid, sizeof pid) > 0) {
      Checked(::read(confinement.get(), &error, sizeof error), kWhat);
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), kWhat);
    return false;
  }
  const std::string process = ProcessDirectory(pid);
  constexpr std::string_view kAll = "0 0 4294967295";
  if (::geteuid() == 0 && WriteSetting(process, "uid_map", kAll)) {
    Checked(WriteSetting(process, "gid_map", kAll) ? 0 : -1, kWhat);
    return true;
  }
  Checked(MapCallerToRoot(process) ? 0 : -1, kWhat);
  return false;
}

// `ps` and `pgrep -f` in the private root should find the command only once.
void Rename(std::span<char*> words) {
  char* const start = words.front();
  const auto size = static_cast<std::size_t>(words.back() + std::strlen(words.back()) - start);
  std::memset(start, 0, size);
  std::string_view("whelk-root").copy(start, size);
}

// Returns the pipe on which the new process reports.
Fd StartInit(Plan& plan, std::span<char*> words, const Fd& record, const sigset_t& mask) {
  // A wait on a socket would keep the virtual clock in real time.
  Pipe release;
  Pipe report;
  Checked(release.Open() && report.Open() ? 0 : -1, "pipe");
  Fd confinement = ConnectToConfinement();
  constexpr unsigned long kFlags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                                   CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
  init_pid = Checked(::syscall(SYS_clone, kFlags, 0, 0, 0, 0), "creating a user namespace");
  if (init_pid == 0) {
    release.write_end.Close();
    plan.is_supervised = static_cast<bool>(confinement);
    confinement.Close();
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    Rename(words);
    if (::read(release.read_end.get(), &plan.has_all_ids, 1) != 1) ::_exit(125);
    try {
      RunInit(plan, report.write_end, mask);
    } catch (const std::system_error& error) {
      Fail(record, error);
    }
    ::_exit(0);
  }
  WriteAll(release.write_end.get(), std::string(1, MapIds(init_pid, confinement) ? '\1' : '\0'));
  return std::move(report.read_end);
}

[[noreturn]] void Run(Plan plan, std::span<char*> words, const Fd& record) {
  // After `whelk_in_root COMMAND &`, `kill $!` reaches only the subshell that is this process's
  // parent.
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  plan.working_directory = fs::current_path();
  // The first process inherits this lock, and keeps it for as long as the overlays exist.
  Fd lock(Checked(::open(plan.directory.c_str(), O_RDONLY | O_CLOEXEC), plan.directory));
  ::flock(lock.get(), LOCK_SH);
  std::string scratch = plan.directory / "run-XXXXXX";
  Checked(::mkdtemp(scratch.data()) != nullptr ? 0 : -1, scratch);
  plan.scratch = scratch;

  sigset_t blocked;
  sigset_t mask;
  ::sigemptyset(&blocked);
  for (const int signal : kForwardedSignals) ::sigaddset(&blocked, signal);
  ::sigaddset(&blocked, ForwardingSignal());
  ::sigprocmask(SIG_BLOCK, &blocked, &mask);
  const Fd report = StartInit(plan, words, record, mask);
  struct sigaction action{};
  action.sa_sigaction = Forward;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : kForwardedSignals) ::sigaction(signal, &action, nullptr);
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);

  Ending ending;
  const bool reported = ::read(report.get(), &ending, sizeof ending) == sizeof ending;
  if (ending.left_processes) ExitLike(ending.wait_status);
  ::waitpid(init_pid, reported ? nullptr : &ending.wait_status, 0);
  lock = Fd(::open(plan.directory.c_str(), O_RDONLY | O_CLOEXEC));
  ::umask(0);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) TidyWrittenFiles(plan);
  ExitLike(ending.wait_status);
}

int CopyInput(const char* file) {
  std::string content;
  const Fd out(::open(file, O_WRONLY | O_NOFOLLOW | O_CLOEXEC));
  if (ReadAll(STDIN_FILENO, content) && WriteAll(out.get(), content) &&
      (!content.starts_with("#!") || ::fchmod(out.get(), 0755) == 0))
    return 0;
  WriteAll(STDERR_FILENO, std::string("whelk: cannot copy the input to ") + file + ": " +
                              std::strerror(errno) + '\n');
  return 1;
}

}  // namespace
}  // namespace whelk::root

int main(int argc, char** argv) {
  using namespace whelk;  // NOLINT(google-build-using-namespace)
  if (argc < 3) return 2;
  if (std::strcmp(argv[1], "--copy-input") == 0) return root::CopyInput(argv[2]);
  const std::span words(argv, static_cast<std::size_t>(argc));
  const root::Plan plan = root::ReadPlan(words.subspan(1));
  const Fd record(
      ::open((plan.directory / root::kFailure).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  try {
    root::Run(plan, words, record);
  } catch (const std::system_error& error) {
    root::Fail(record, error);
  }
}
