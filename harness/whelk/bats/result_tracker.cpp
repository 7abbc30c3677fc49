#include <utility>

#include <whelk/bats/result_tracker.hpp>

namespace whelk::bats {

ResultTracker::ResultTracker(std::span<const SelectedFile> files,
                             std::vector<RunListener*> listeners)
    : listeners_(std::move(listeners)) {
  for (const SelectedFile& file : files) {
    for (const Test& test : file.tests) {
      index_[{file.Stem(), test.name}] = tallies_.size();
      tallies_.push_back({&file, &test});
    }
  }
}

void ResultTracker::StartRepetition(std::span<const SelectedFile> files) {
  earlier_results_ += std::exchange(order_, {}).size();
  for (const SelectedFile& file : files) {
    for (const Test& test : file.tests) order_.push_back(index_.at({file.Stem(), test.name}));
  }
}

void ResultTracker::OnFile(const std::filesystem::path& file) {
  file_ = file;
  for (RunListener* listener : listeners_) listener->OnFile(file);
}

void ResultTracker::OnBegin(std::size_t number, const std::string& title) {
  ++attempts_;
  for (RunListener* listener : listeners_) listener->OnBegin(earlier_results_ + number, title);
}

void ResultTracker::OnLine(const std::string& line) {
  for (RunListener* listener : listeners_) listener->OnLine(line);
}

void ResultTracker::OnWarning(const std::string& warning) {
  for (RunListener* listener : listeners_) listener->OnWarning(warning);
}

void ResultTracker::OnResult(const TestReport& report) {
  TestReport located = report;
  located.number += earlier_results_;
  const std::size_t retries = std::max<std::size_t>(std::exchange(attempts_, 0), 1) - 1;
  if (report.is_hook()) {
    RecordHookFailure(located);
  } else {
    located.test_index = order_.at(report.number - 1);
    Tally& tally = tallies_[located.test_index];
    located.file = tally.file->file->path();
    located.line = tally.test->line;
    tally.passes += report.outcome == Outcome::kPassed ? 1 : 0;
    tally.failures += retries + (report.failed() ? 1 : 0);
    tally.failed = tally.failed || report.failed();
    tally.ran = true;
    if (tally.failures > 0 && tally.report.file.empty()) tally.report = located;
  }
  for (RunListener* listener : listeners_) listener->OnResult(located);
}

void ResultTracker::RecordHookFailure(TestReport& report) {
  if (!report.title.ends_with("_suite")) report.file = file_;
  for (Tally& tally : tallies_) {
    if (report.file.empty() || tally.file->file->path() == file_) tally.failed = tally.ran = true;
  }
}

void ResultTracker::ReportFlakyTests() {
  for (const Tally& tally : tallies_) {
    if (tally.passes == 0 || tally.failures == 0) continue;
    for (RunListener* listener : listeners_) {
      listener->OnFlaky(tally.report, tally.failures, tally.passes + tally.failures);
    }
  }
}

}  // namespace whelk::bats
