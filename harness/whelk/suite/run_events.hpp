// The events that `whelk run` sends to its reporters.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <whelk/suite/suite.hpp>

namespace whelk {

// The result of a test, or the failure of a hook such as setup_file.
struct TestReport {
  std::size_t number = 0;
  std::string title{};
  Outcome outcome = Outcome::kFailed;
  std::string skip_reason{};
  // The time limit of the test, if the test timed out.
  std::chrono::seconds time_limit{};
  // A hook has no duration.
  std::optional<std::chrono::milliseconds> duration{};
  // Lines that say where and why the test failed, followed by the test's output.
  std::vector<std::string> details{};
  // The .bats file, which a hook of the suite does not have, and the line on which the test starts.
  std::filesystem::path file{};
  std::size_t line = 0;
  // The line of `file` at which the test failed, or 0 if that is not known.
  std::size_t failed_line = 0;
  // The test's position among the selected tests. Unlike `number`, it does not depend on the order
  // or the repetition.
  std::size_t test_index = 0;

  bool is_hook() const { return !duration; }
  bool failed() const { return WentWrong(outcome); }
};

// Events arrive one at a time, and their order does not depend on the number of jobs. Their text
// may contain any bytes.
class RunListener {
 public:
  virtual ~RunListener() = default;

  virtual void OnPlan(std::size_t /*tests*/) {}
  virtual void OnFile(const std::filesystem::path& /*file*/) {}
  // Called once for each attempt at a test.
  virtual void OnBegin(std::size_t /*number*/, const std::string& /*title*/) {}
  // A line for the TAP stream, which a test wrote to descriptor 3 or the runner added.
  virtual void OnLine(const std::string& /*line*/) {}
  virtual void OnResult(const TestReport& /*report*/) {}
  // `warning` consists of one or more complete lines.
  virtual void OnWarning(const std::string& /*warning*/) {}
  // Called before OnFinish for each test that both passed and failed, with one of its reports.
  virtual void OnFlaky(const TestReport& /*report*/, std::size_t /*failures*/,
                       std::size_t /*runs*/) {}
  virtual void OnFinish() {}
};

}  // namespace whelk
