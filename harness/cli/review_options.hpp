// The options that `whelk mutate` and `whelk merge` share: the baseline, and --details.
#pragma once

#include <whelk/report/mutation/baseline_gate.hpp>

#include "report_files.hpp"
#include "subcommand.hpp"

namespace whelk {

inline void AddReviewOptions(CLI::App& app, BaselineRequest& baseline, ReportFiles& reports) {
  AddOption(app, "--baseline", "FILE", baseline.file,
            "Fail only on the survivors that are not in this file");
  app.add_flag("--update-baseline", baseline.update, "Write this run's survivors to the baseline");
  app.add_flag("--details", reports.details,
               "Show each survivor's diff and the tests that reach it");
}

}  // namespace whelk
