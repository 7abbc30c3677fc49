// JUnit XML, for any kind of result.
#pragma once

#include <chrono>
#include <span>
#include <string>

namespace whelk {

struct JunitCase {
  // Each is the name of an element, but for kPassed, which has none.
  enum class Status { kPassed, kFailure, kError, kSkipped };

  // Cases of one suite are grouped, in the order of their first appearance.
  std::string suite{};
  std::string name{};
  Status status = Status::kPassed;
  std::string message{};
  // The body of the failure, error or skip, else the standard output.
  std::string text{};
  std::chrono::nanoseconds duration{};
  // The standard output of a case that did not pass.
  std::string output{};
};

// When and where the cases ran.
struct JunitOrigin {
  std::string timestamp{};
  std::string hostname{};
};

// A well-formed document, whatever bytes the cases hold. It is laid out as bats lays it out, since
// some scripts read that line by line.
std::string JunitXml(std::span<const JunitCase> cases, const JunitOrigin& origin = {});

}  // namespace whelk
