// Reads information about processes from /proc. A process that has exited gives empty results.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::proc {

// Returns the content of /proc/`pid`/`name`. `pid` may also be a thread id.
std::string Read(pid_t pid, std::string_view name);

// Returns the text between `label` and the end of its line.
std::string_view Field(std::string_view text, std::string_view label);

struct Stat {
  char state = '?';
  pid_t parent = 0;
  pid_t group = 0;
};
std::optional<Stat> ReadStat(pid_t pid);

std::vector<pid_t> Threads(pid_t pid);

// Returns the processes that one thread started or adopted.
std::vector<pid_t> Children(pid_t thread);

// Returns the descendants of `root`, parents first. The search stops soon after it has found
// `max_count` processes.
std::vector<pid_t> Descendants(pid_t root, std::size_t max_count = SIZE_MAX);

// Returns the arguments, joined by spaces. A zombie has none.
std::string CommandLine(pid_t pid);

// Returns the ancestors of `pid` below this process, oldest first, followed by `pid` itself.
std::vector<pid_t> Ancestry(pid_t pid);

}  // namespace whelk::proc
