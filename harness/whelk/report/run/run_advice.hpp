// Prints what to do after `whelk run`: which tests are flaky, and the commands that run each
// failure again. On GitHub Actions it also annotates the failures.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include <whelk/report/console.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk {

// Everything goes to standard error, so that the output of the formatter stays valid.
class RunAdvice : public RunListener {
 public:
  // Returns the shell command that repeats the test or hook of a report.
  using RerunCommand = std::function<std::string(const TestReport&)>;

  RunAdvice(Console& console, RerunCommand rerun_command)
      : console_(console), rerun_command_(std::move(rerun_command)) {}

  void OnResult(const TestReport& report) override;
  void OnFlaky(const TestReport& report, std::size_t failures, std::size_t runs) override;

  // Call this after the formatter has finished.
  void Print();

 private:
  void Annotate(std::string_view level, const TestReport& report, const std::string& message);

  Console& console_;
  RerunCommand rerun_command_;
  std::set<std::string> commands_seen_;
  std::vector<std::string> commands_;
  std::string flaky_tests_;
  std::string annotations_;
};

}  // namespace whelk
