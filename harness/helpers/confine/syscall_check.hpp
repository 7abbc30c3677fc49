// Allows or denies the system calls that the kernel's own rules cannot decide.
// For example, Landlock does not cover chmod, chown, file times or extended attributes.
#pragma once

#include <linux/seccomp.h>

#include "restrict.hpp"

namespace whelk::confine {

// Returns 0 if a descendant's system call may proceed, or else the errno with which it fails.
//
// The kernel reads the arguments again afterwards. Only a deliberately hostile program changes them
// in between.
int CheckSyscall(const seccomp_notif& request, const Policy& policy);

}  // namespace whelk::confine
