// Follows the results of one or more repetitions of a run. It tells the reporters which test each
// result belongs to, and finds the flaky tests.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk::bats {

// Forwards each event to `listeners`, with the results of all repetitions numbered consecutively.
class ResultTracker : public RunListener {
 public:
  // What one test did in all repetitions.
  struct Tally {
    const SelectedFile* file = nullptr;
    const Test* test = nullptr;
    // The first result that involved a failure.
    TestReport report{};
    std::size_t passes = 0;
    // Failures include the attempts that were retried.
    std::size_t failures = 0;
    // The last attempt of some repetition failed, or one of the test's hooks did.
    bool failed = false;
    bool ran = false;
  };

  // `files` are the selected tests, and must outlive the tracker.
  ResultTracker(std::span<const SelectedFile> files, std::vector<RunListener*> listeners);

  // Call this before each repetition, with the same tests in the order in which they will run.
  void StartRepetition(std::span<const SelectedFile> files);

  void OnFile(const std::filesystem::path& file) override;
  void OnBegin(std::size_t number, const std::string& title) override;
  void OnLine(const std::string& line) override;
  void OnResult(const TestReport& report) override;
  void OnWarning(const std::string& warning) override;

  // Sends OnFlaky for each test that has both passed and failed.
  void ReportFlakyTests();

  const std::vector<Tally>& tallies() const { return tallies_; }

 private:
  void RecordHookFailure(TestReport& report);

  std::vector<RunListener*> listeners_;
  std::vector<Tally> tallies_;
  // Indexes into `tallies_`: by the file's stem and the test's name, and in the current order.
  std::map<std::pair<std::string, std::string>, std::size_t> index_;
  std::vector<std::size_t> order_;
  std::size_t earlier_results_ = 0;
  std::filesystem::path file_;
  std::size_t attempts_ = 0;
};

}  // namespace whelk::bats
