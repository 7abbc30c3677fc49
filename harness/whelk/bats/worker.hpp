// The other side of BatsSuite: what whelk does when it is started under this name.
#pragma once

#include <span>
#include <string>

namespace whelk::bats {

// A link to whelk, in Root().
inline constexpr const char* kWorker = "whelk-bats-worker";

// Works in the current directory, and returns the packed answer. The arguments are one of:
//
//   list             virtual|real SETUP_SUITE FILE...
//   run | run-up-to  virtual|real SETUP_SUITE PACKED_TESTS
std::string Work(std::span<const std::string> args);

}  // namespace whelk::bats
