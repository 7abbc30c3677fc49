// What `whelk run` tells its reporters.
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
  // The limit that a test which timed out had.
  std::chrono::seconds time_limit{};
  // A hook has none.
  std::optional<std::chrono::milliseconds> duration{};
  // Lines that say where and why, and the test's output.
  std::vector<std::string> details{};

  bool failed() const { return outcome != Outcome::kPassed && outcome != Outcome::kSkipped; }
};

// Events come one at a time, and in the same order whatever the jobs. Their text may be any bytes.
class RunListener {
 public:
  virtual ~RunListener() = default;

  virtual void OnPlan(std::size_t /*tests*/) {}
  virtual void OnFile(const std::filesystem::path& /*file*/) {}
  // Once for each try.
  virtual void OnBegin(std::size_t /*number*/, const std::string& /*title*/) {}
  // A line for the TAP stream: one written to descriptor 3, or a remark of the runner's.
  virtual void OnLine(const std::string& /*line*/) {}
  virtual void OnResult(const TestReport& /*report*/) {}
  // One or more whole lines.
  virtual void OnWarning(const std::string& /*warning*/) {}
  virtual void OnFinish() {}
};

}  // namespace whelk
