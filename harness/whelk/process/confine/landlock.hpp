// Confinement by Landlock and seccomp, which the helper `guard` sets up. It needs no namespace.
#pragma once

#include <memory>

#include <whelk/process/confine/confinement.hpp>

namespace whelk {

// The version of Landlock that the kernel has, or 0.
int LandlockVersion();

// Uses nothing newer than `version`. Throws an Error if that is too old. Only running a command
// shows whether it works.
std::unique_ptr<Confinement> MakeLandlock(int version);

}  // namespace whelk
