// JUnit XML, for any kind of result.
#pragma once

#include <chrono>
#include <span>
#include <string>

namespace whelk {

struct JunitCase {
  // Each is the name of an element, but for kPassed, which has none.
  enum class Status { kPassed, kFailure, kError };

  // Cases of one suite are grouped, in the order of their first appearance.
  std::string suite{};
  std::string name{};
  Status status = Status::kPassed;
  std::string message{};
  // The body of the failure or error, else the standard output.
  std::string text{};
  std::chrono::nanoseconds duration{};
};

// A well-formed document, whatever bytes the cases hold.
std::string JunitXml(std::span<const JunitCase> cases);

}  // namespace whelk
