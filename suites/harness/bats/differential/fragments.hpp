// The pieces of shell code of which the differential test composes its .bats files.
#pragma once

#include <string>
#include <vector>

namespace whelk::differential {

// Code may call `note TEXT`, which adds a line to the log that is compared.
struct Fragment {
  std::string code;
  // What the reference runs in place of `code`, for a difference that docs/moving-from-bats.md
  // lists. Empty if it runs the same.
  std::string reference_code{};
  // The places where it may stand, separated by blanks. Empty for all.
  std::string places{};
};

// Fragments after which the code usually goes on.
const std::vector<Fragment>& Steps();

// Fragments that usually end the test or hook.
const std::vector<Fragment>& Endings();

// The same two kinds, in code to which POSIX gives one meaning.
const std::vector<Fragment>& PosixSteps();
const std::vector<Fragment>& PosixEndings();

}  // namespace whelk::differential
