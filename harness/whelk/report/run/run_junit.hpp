// Writes the results of `whelk run` as JUnit XML, with one suite for each file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <whelk/report/junit.hpp>
#include <whelk/report/run/run_text.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk {

class RunJunit : public RunListener {
 public:
  // File names are relative to `base`.
  RunJunit(TextSink sink, std::filesystem::path base)
      : sink_(std::move(sink)), base_(std::move(base)) {}

  void OnFile(const std::filesystem::path& file) override;
  void OnLine(const std::string& line) override;
  void OnResult(const TestReport& report) override;
  void OnFlaky(const TestReport& report, std::size_t failures, std::size_t runs) override;
  void OnFinish() override;

 private:
  // Adds the lines that teardown_file or teardown_suite printed to the last test.
  void AttachLinesToLast();

  TextSink sink_;
  std::filesystem::path base_;
  std::string suite_ = "setup_suite";
  std::vector<std::string> lines_;
  std::vector<JunitCase> cases_;
  // Indexes into `cases_`, by TestReport::test_index. A repeated test has one case.
  std::map<std::size_t, std::size_t> case_of_test_;
};

}  // namespace whelk
