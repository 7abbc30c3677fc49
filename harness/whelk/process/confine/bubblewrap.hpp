// Confinement by namespaces, which the program `bwrap` sets up.
#pragma once

#include <memory>

#include <whelk/process/confine/confinement.hpp>

namespace whelk {

// Throws an Error if bwrap is missing. Only running a command shows whether it works.
std::unique_ptr<Confinement> MakeBubblewrap();

}  // namespace whelk
