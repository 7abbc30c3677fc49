// The worker process that BatsSuite starts to list or run .bats tests inside the confinement.
#pragma once

#include <span>
#include <string>

namespace whelk::bats {

// The name of a symlink to whelk in Root(). Started under this name, whelk acts as the worker.
inline constexpr const char* kWorker = "whelk-bats-worker";

// Performs one request in the working directory, and returns the packed answer. The arguments are
// one of:
//
//   list             virtual|real SETUP_SUITE FILE...
//   run | run-up-to  virtual|real SETUP_SUITE PACKED_TESTS CRITERIA...
std::string Work(std::span<const std::string> args);

}  // namespace whelk::bats
