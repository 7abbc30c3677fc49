# shellcheck shell=bash disable=SC2034
# The trap handlers. They send whelk the raw call stack, and whelk words it.

# bats_send_stack KIND STATUS RETURNED
bats_send_stack() {
  if [[ $BATS_LINE_REFERENCE_FORMAT == custom ]]; then
    bats_send reference "$(builtin declare -f bats_format_file_line_reference_custom)"
  fi
  bats_send stack "$@" "$BATS_COMMAND" "${BATS_ERROR_SUFFIX-}" \
    "${FUNCNAME[@]}" "${BASH_SOURCE[@]}" "${BASH_LINENO[@]}"
}

bats_on_error() {
  if [[ -n ${BATS_TEARDOWN_STARTED-} ]]; then
    builtin set +e # As under bats, a teardown cannot turn errexit on.
    [[ $BASHPID != "$$" ]] || bats_send_stack error "$@"
  elif [[ $- == *e* && $BASHPID == "$$" ]]; then
    BATS_FAILED=1 BATS_ERROR_STATUS=$1
    bats_send_stack error "$@"
    bats_reclaim_exit
    bats::on_failure "$1"
  fi
}

bats_on_signal() {
  builtin set +e
  BATS_FAILED=1 BATS_TEST_COMPLETED=''
  bats_send_stack trap "$1" ''
  bats_reclaim_exit
  builtin exit "$1"
}

# Sets BATS_TIME_LIMIT to the seconds that the test has.
bats_arm_timeout() {
  if ! ((BATS_TIME_LIMIT = BATS_TEST_TIMEOUT, 1)) 2>/dev/null; then
    builtin echo "BATS_TEST_TIMEOUT must be whole seconds, not '$BATS_TEST_TIMEOUT'" >>"$BATS_OUT"
    exit 1
  fi
  builtin trap 'BATS_TIMED_OUT=1; bats_later failure bats_on_signal 1' TERM
}

bats_exit() {
  [[ -n $BATS_TEST_SKIPPED && -z $BATS_TEARDOWN_STARTED ]] || bats_send_stack exit "$1" ''
  BATS_FAILED=1
  bats_reclaim_exit
  builtin exit "$1"
}

bats_on_exit() {
  [[ -n $BATS_TEST_COMPLETED ]] || BATS_ERROR_STATUS=${BATS_ERROR_STATUS:-$(($1 == 0 ? 1 : $1))}
  [[ -n $BATS_FAILED && -z $BATS_TEARDOWN_STARTED ]] || bats_send_stack trap "$1" ''
  [[ -n $BATS_TEARDOWN_STARTED ]] || bats_finish "$1"
}

# $1 is what `trap -p EXIT` printed.
bats_adopt_exit_trap() {
  builtin eval "builtin set -- $1"
  BATS_OTHER_EXIT_TRAP=${3-$BATS_OTHER_EXIT_TRAP}
  builtin trap 'bats_later failure bats_on_exit "$?"' EXIT
}

# Under `set -u`, so that `rm -rf "$dir"/*` stops short if `dir` was a local that has gone, or $1.
bats_run_adopted_trap() {
  (
    builtin set -u
    local bats_status=$1
    builtin set --
    (builtin exit "$bats_status")
    builtin eval "$BATS_OTHER_EXIT_TRAP"
  ) >>"$BATS_OUT" 2>&1
}

# bats_warn CODE MESSAGE
bats_warn() {
  bats_send warning "$1: $2"
  bats_send_stack warning 0 ''
}
