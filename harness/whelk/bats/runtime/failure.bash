# shellcheck shell=bash disable=SC2034
# The trap handlers. They send whelk the raw call stack, and whelk words it.

# bats__send_stack KIND STATUS RETURNED
bats__send_stack() {
  if [[ $BATS_LINE_REFERENCE_FORMAT == custom ]]; then
    bats__send reference "$(builtin declare -f bats_format_file_line_reference_custom)"
  fi
  bats__send stack "$@" "$BATS__COMMAND" "${BATS_ERROR_SUFFIX-}" \
    "${FUNCNAME[@]}" "${BASH_SOURCE[@]}" "${BASH_LINENO[@]}"
}

bats__on_error() {
  if [[ -n ${BATS_TEARDOWN_STARTED-} ]]; then
    builtin set +e # As under bats, a teardown cannot turn errexit on.
    [[ $BASHPID != "$$" ]] || bats__send_stack error "$@"
  elif [[ $- == *e* && $BASHPID == "$$" ]]; then
    BATS__FAILED=1 BATS_ERROR_STATUS=$1
    bats__send_stack error "$@"
    bats__reclaim_exit
    bats::on_failure "$1"
  fi
}

bats__on_signal() {
  builtin set +e
  BATS__FAILED=1 BATS_TEST_COMPLETED=''
  bats__send_stack trap "$1" ''
  bats__reclaim_exit
  builtin exit "$1"
}

# Sets BATS__TIME_LIMIT to the seconds that the test has.
bats__arm_timeout() {
  if ! ((BATS__TIME_LIMIT = BATS_TEST_TIMEOUT, 1)) 2>/dev/null; then
    builtin echo "BATS_TEST_TIMEOUT must be whole seconds, not '$BATS_TEST_TIMEOUT'" >>"$BATS_OUT"
    exit 1
  fi
  builtin trap 'BATS_TIMED_OUT=1; bats__later failure bats__on_signal 1' TERM
}

bats__exit() {
  [[ -n $BATS_TEST_SKIPPED && -z $BATS_TEARDOWN_STARTED ]] || bats__send_stack exit "$1" ''
  BATS__FAILED=1
  bats__reclaim_exit
  builtin exit "$1"
}

bats__on_exit() {
  [[ -n $BATS_TEST_COMPLETED ]] || BATS_ERROR_STATUS=${BATS_ERROR_STATUS:-$(($1 == 0 ? 1 : $1))}
  [[ -n $BATS__FAILED && -z $BATS_TEARDOWN_STARTED ]] || bats__send_stack trap "$1" ''
  [[ -n $BATS_TEARDOWN_STARTED ]] || bats__finish "$1"
}

# $1 is what `trap -p EXIT` printed.
bats__adopt_exit_trap() {
  builtin eval "builtin set -- $1"
  BATS__OTHER_EXIT_TRAP=${3-$BATS__OTHER_EXIT_TRAP}
  builtin trap 'bats__later failure bats__on_exit "$?"' EXIT
}

# Under `set -u`, so that `rm -rf "$dir"/*` stops short if `dir` was a local that has gone, or $1.
bats__run_adopted_trap() {
  (
    builtin set -u
    local bats_status=$1
    builtin set --
    (builtin exit "$bats_status")
    builtin eval "$BATS__OTHER_EXIT_TRAP"
  ) >>"$BATS_OUT" 2>&1
}

# bats__warn CODE MESSAGE
bats__warn() {
  bats__send warning "$1: $2"
  bats__send_stack warning 0 ''
}
