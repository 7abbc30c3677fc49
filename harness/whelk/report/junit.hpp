// Formats test cases as JUnit XML, for both `whelk run` and `whelk mutate`.
#pragma once

#include <chrono>
#include <span>
#include <string>

namespace whelk {

struct JunitCase {
  // Each status except kPassed corresponds to an XML element.
  enum class Status { kPassed, kFailure, kError, kSkipped };

  // Cases are grouped by suite, in the order in which the suites first appear.
  std::string suite{};
  std::string name{};
  Status status = Status::kPassed;
  std::string message{};
  // The body of the failure, error or skip element. For a pass, this is the standard output.
  std::string text{};
  std::chrono::nanoseconds duration{};
  // The standard output of a case that did not pass.
  std::string output{};
  // If the case both passed and failed, a note for its <flakyFailure> element.
  std::string flaky{};
};

// When and where the cases ran.
struct JunitOrigin {
  std::string timestamp{};
  std::string hostname{};
};

// Returns a well-formed document, whatever bytes the cases contain. The layout is the same as in
// bats, because some scripts read the report line by line.
std::string JunitXml(std::span<const JunitCase> cases, const JunitOrigin& origin = {});

}  // namespace whelk
