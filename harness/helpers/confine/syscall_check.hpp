// Judges the system calls that the kernel cannot judge by itself.
#pragma once

#include <linux/seccomp.h>

#include "restrict.hpp"

namespace whelk::confine {

// 0 if a call from below this process may go ahead, else the errno with which it fails.
//
// The kernel reads the arguments again afterwards. Only a program that sets out to do so changes
// them in between.
int CheckSyscall(const seccomp_notif& request, const Policy& policy);

}  // namespace whelk::confine
