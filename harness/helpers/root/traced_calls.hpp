// The system calls at which a command in a private root stops, and what happens there.
//
// The stops use ptrace, because a signal cannot interrupt such a stop, and the confine helper may
// hold the only seccomp listener.
#pragma once

#include "exec_redirect.hpp"
#include "ownership.hpp"

namespace whelk::root {

// Makes this process and its descendants stop at those calls. Without `has_all_ids`, a change to
// an owner other than root also succeeds without effect, because there is no such owner.
void InstallFilter(bool has_all_ids);

// Prepares for the call at which the thread has stopped.
void HandleTracedCall(pid_t thread, const Ownership& ownership, ExecRedirect& redirect);

}  // namespace whelk::root
