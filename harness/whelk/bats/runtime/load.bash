# shellcheck shell=bash disable=SC2034
# The part of `load` that is specific to bash.

# shellcheck source=shared/load.sh
builtin source "$BATS__RUNTIME/shared/load.sh"
BATS__EXTENSION=bash

# `builtin source` would keep errexit on in a condition.
bats__source_file() {
  # shellcheck source=/dev/null
  source "$1"
}
