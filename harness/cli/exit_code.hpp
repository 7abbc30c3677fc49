// What whelk's exit status means.
#pragma once

namespace whelk {

enum class ExitCode {
  kSuccess = 0,
  kFinding = 1,
  kBadInput = 2,
  // The tests fail before anything was changed.
  kBaselineFailed = 3,
};

}  // namespace whelk
