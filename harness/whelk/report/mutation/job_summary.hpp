// Appends the outcome and the findings of a mutation run to a GitHub Actions job summary.
#pragma once

#include <filesystem>

#include <whelk/report/console.hpp>
#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// GitHub drops a step's summary if it is over 1 MiB, so findings that do not fit are only counted.
// A summary that cannot be written is a warning, and does not change the exit status.
class MutationJobSummary : public MutationRecorder {
 public:
  MutationJobSummary(Console& console, std::filesystem::path file)
      : console_(console), file_(std::move(file)) {}

  void OnBaselineFailed() override { OnFinish(); }
  void OnFinish() override;

 private:
  Console& console_;
  std::filesystem::path file_;
};

}  // namespace whelk
