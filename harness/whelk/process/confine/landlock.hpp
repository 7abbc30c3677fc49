// Confinement by Landlock and seccomp, which the `confine` helper sets up. It needs no namespace.
#pragma once

#include <memory>

#include <whelk/process/confine/confinement.hpp>

namespace whelk {

// The version of Landlock that the kernel has, or 0.
int LandlockVersion();

// Uses no Landlock feature newer than `version`, and throws an Error if that is too old. Only
// running a command shows whether the confinement works.
std::unique_ptr<Confinement> MakeLandlock(int version);

}  // namespace whelk
