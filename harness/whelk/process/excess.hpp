// Tells when a process tree has run wild.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>

namespace whelk {

// The cap that the tree below `root` has passed, in words, or empty. It may hold `memory_limit`
// bytes, write half as many, and have a process for each 2 MB of them, but at least 64.
std::string FindExcess(pid_t root, std::size_t memory_limit);

}  // namespace whelk
