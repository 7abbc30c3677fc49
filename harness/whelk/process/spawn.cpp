#include <fcntl.h>
#include <spawn.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include <whelk/process/spawn.hpp>
#include <whelk/support/c_strings.hpp>

namespace whelk {
namespace {

void Check(int code) {
  if (code != 0) throw std::system_error(code, std::generic_category());
}

struct SpawnPlan {
  SpawnPlan() {
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawnattr_init(&attributes);
  }
  SpawnPlan(const SpawnPlan&) = delete;
  SpawnPlan& operator=(const SpawnPlan&) = delete;
  ~SpawnPlan() {
    ::posix_spawn_file_actions_destroy(&actions);
    ::posix_spawnattr_destroy(&attributes);
  }

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};
};

void PlanDescriptors(const std::map<int, int>& descriptors, posix_spawn_file_actions_t* actions) {
  int last = 2;
  int spare = 3;
  for (const auto& [target, source] : descriptors) {
    last = std::max(last, target);
    spare = std::max({spare, target + 1, source + 1});
  }
  // One's target may be another's source, so all move out of the way first.
  int parked = spare;
  for (const auto& [target, source] : descriptors) {
    Check(::posix_spawn_file_actions_adddup2(actions, source, parked++));
  }
  parked = spare;
  for (int target = 0; target <= last; ++target) {
    if (descriptors.contains(target)) {
      Check(::posix_spawn_file_actions_adddup2(actions, parked++, target));
    } else if (target <= 2) {
      Check(::posix_spawn_file_actions_addopen(actions, target, "/dev/null", O_RDWR, 0));
    } else {
      Check(::posix_spawn_file_actions_addclose(actions, target));
    }
  }
  Check(::posix_spawn_file_actions_addclosefrom_np(actions, last + 1));
}

}  // namespace

pid_t Spawn(Command command) {
  SpawnPlan plan;
  PlanDescriptors(command.descriptors, &plan.actions);
  if (!command.directory.empty()) {
    Check(::posix_spawn_file_actions_addchdir_np(&plan.actions, command.directory.c_str()));
  }
  sigset_t signals;
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&plan.attributes, &signals);
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&plan.attributes, &signals);
  ::posix_spawnattr_setflags(
      &plan.attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  std::vector<std::string> variables;
  variables.reserve(command.environment.size());
  for (const auto& [name, value] : command.environment) variables.push_back(name + '=' += value);
  pid_t pid = 0;
  Check(::posix_spawn(&pid, command.argv[0].c_str(), &plan.actions, &plan.attributes,
                      CStrings(command.argv).data(), CStrings(variables).data()));
  return pid;
}

}  // namespace whelk
