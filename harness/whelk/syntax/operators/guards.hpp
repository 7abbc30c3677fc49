// Decides which changes belong to the operator set `guards`.
//
// Besides log messages, the set leaves out changes that seldom alter behaviour: a `|| true` that
// cannot matter, as after `rm -f`; a file test changed to or from `-e`, or dropped before
// `mkdir -p` or `rm -f`; a test of BASH_VERSION; an `if` that only sets a default; and the choice
// between a program and its fallback.
#pragma once

#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

class Guards {
 public:
  explicit Guards(const Site& script);

  // Whether the change at `site` breaks a condition, error handling, a status or a timeout, and can
  // affect more than a log message.
  bool Contains(const Site& site, const Change& change) const;

 private:
  bool IsNeedlessOrTrue(const Site& list) const;

  // A library has no shebang, and may run under its caller's `set -e` and `pipefail`.
  bool may_exit_on_error_ = false;
  bool may_use_pipefail_ = false;
};

}  // namespace whelk::operators
