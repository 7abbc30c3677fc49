#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/bats/exec/shell_state.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

std::string ProcField(pid_t pid, const std::string& file, const char* label) {
  return std::string(Trim(proc::Field(proc::Read(pid, file), label)));
}

std::string LimitsCodeOf(pid_t pid) {
  std::string code;
  const std::string mask = ProcField(pid, "status", "Umask:");
  if (mask != ProcField(::getpid(), "status", "Umask:")) code += "umask " + mask + ';';

  struct Limit {
    decltype(RLIMIT_AS) resource;
    char flag;
    rlim_t unit;
  };
  for (const auto& [resource, flag, unit] : std::to_array<Limit>({{RLIMIT_CORE, 'c', 1024},
                                                                  {RLIMIT_DATA, 'd', 1024},
                                                                  {RLIMIT_FSIZE, 'f', 1024},
                                                                  {RLIMIT_SIGPENDING, 'i', 1},
                                                                  {RLIMIT_MEMLOCK, 'l', 1024},
                                                                  {RLIMIT_RSS, 'm', 1024},
                                                                  {RLIMIT_NOFILE, 'n', 1},
                                                                  {RLIMIT_MSGQUEUE, 'q', 1},
                                                                  {RLIMIT_STACK, 's', 1024},
                                                                  {RLIMIT_CPU, 't', 1},
                                                                  {RLIMIT_NPROC, 'u', 1},
                                                                  {RLIMIT_AS, 'v', 1024},
                                                                  {RLIMIT_LOCKS, 'x', 1}})) {
    rlimit ours{};
    rlimit theirs{};
    if (::getrlimit(resource, &ours) != 0 || ::prlimit(pid, resource, nullptr, &theirs) != 0)
      continue;
    const auto set = [&code, flag, unit](const char* which, rlim_t limit) {
      code += fmt::format("ulimit {} -{} {};", which, flag,
                          limit == RLIM_INFINITY ? "unlimited" : std::to_string(limit / unit));
    };
    // Setting the hard limit this way also sets the soft limit.
    if (ours.rlim_max != theirs.rlim_max) set("", theirs.rlim_max);
    if (ours.rlim_max != theirs.rlim_max || ours.rlim_cur != theirs.rlim_cur)
      set("-S", theirs.rlim_cur);
  }
  return code;
}

}  // namespace

void ShellState::CopyFrom(const Call& call, std::map<int, Fd> descriptors) {
  if (std::ranges::any_of(descriptors, [](const auto& entry) { return !entry.second; })) {
    throw Error(
        "The setup left more file descriptors open than whelk can hold. Raise `ulimit -n` before "
        "you start whelk.");
  }
  command.environment = call.environment;
  command.directory = call.directory;
  open_directory =
      std::make_shared<Fd>(OpenFile(fmt::format("/proc/{}/cwd", call.process), O_PATH));
  limits_code = LimitsCodeOf(call.process);

  // Descriptors 0 to 4 are not inherited, because the runner sets them.
  std::erase_if(command.descriptors, [](const auto& entry) { return entry.first > 4; });
  for (auto& [number, copy] : descriptors) {
    if (number <= 4) continue;
    command.descriptors[number] = copy.get();
    open_files.push_back(std::make_shared<Fd>(std::move(copy)));
  }
}

}  // namespace whelk::bats
