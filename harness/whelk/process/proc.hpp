// What /proc says of processes. Any of them may vanish meanwhile, and then reads as empty.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::proc {

// The file /proc/`pid`/`name`. A thread's id serves as a pid.
std::string Read(pid_t pid, std::string_view name);

// What follows `label` in the text of such a file, up to the end of the line.
std::string_view Field(std::string_view text, std::string_view label);

struct Stat {
  char state = '?';
  pid_t parent = 0;
  pid_t group = 0;
};
std::optional<Stat> ReadStat(pid_t pid);

std::vector<pid_t> Threads(pid_t pid);

// The processes that one thread started or adopted.
std::vector<pid_t> Children(pid_t thread);

// Everything below `root`, parents first. The search ends soon after `enough` have been found.
std::vector<pid_t> Descendants(pid_t root, std::size_t max_count = SIZE_MAX);

// The arguments, joined by spaces. Empty for a zombie.
std::string CommandLine(pid_t pid);

// Its ancestors below this process, from the top, and then itself.
std::vector<pid_t> Ancestry(pid_t pid);

}  // namespace whelk::proc
