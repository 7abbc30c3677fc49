// The exit statuses of the whelk program.
#pragma once

namespace whelk {

enum class ExitCode {
  kSuccess = 0,
  kFinding = 1,
  kBadInput = 2,
  // The tests fail with no mutant or fault applied.
  kBaselineFailed = 3,
};

}  // namespace whelk
