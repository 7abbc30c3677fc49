# shellcheck shell=bash disable=SC2034
# The trap handlers. They send the raw call stack to whelk, which formats it.

# Bash writes one line at a time, so a background job's message could end up inside a message of
# several lines. Newlines are therefore sent as \x1e, and up to 4 KiB are then written at once.
bats__send_whole() {
  local bats_newline=$'\n' bats_mark=$'\x1e'
  bats__send "${@//$bats_newline/$bats_mark}"
}

# bats__send_stack KIND STATUS RETURNED
bats__send_stack() {
  if [[ $BATS_LINE_REFERENCE_FORMAT == custom ]]; then
    bats__send_whole reference "$(builtin declare -f bats_format_file_line_reference_custom)"
  fi
  bats__send_whole stack "$@" "$BATS__COMMAND" "${BATS_ERROR_SUFFIX-}" \
    "${FUNCNAME[@]}" "${BASH_SOURCE[@]}" "${BASH_LINENO[@]}"
}

# bats__send_values STATUS RETURNED [ARG]...: if a check failed, sends the values of its variables.
# The ARGs are those of the function that contains the check.
bats__send_values() {
  [[ -n ${BATS__SHOW_VALUES-} && $BATS__COMMAND == @('[ '|'[[ '|'(('|'test ')* ]] || return 0
  builtin shift 2
  builtin eval "builtin set --$("$BATS__CONTROL" value_words "$BATS__COMMAND" 2>/dev/null)"
  local bats_value bats_values=()
  for bats_value; do bats_values+=("${bats_value:0:1000}"); done
  bats__send_whole values "${bats_values[@]}"
}

bats__on_error() {
  if [[ -n ${BATS_TEARDOWN_STARTED-} ]]; then
    builtin set +e # As under bats, a teardown cannot turn errexit on.
    [[ $BASHPID == "$$" ]] || return 0
    bats__send_values "$@"
    bats__send_stack error "$1" "$2"
  elif [[ -o errexit && $BASHPID == "$$" ]]; then
    BATS__FAILED=1 BATS_ERROR_STATUS=$1
    bats__send_values "$@"
    bats__send_stack error "$1" "$2"
    bats__reclaim_exit
    bats::on_failure "$1"
  fi
}

# bats__on_signal SIGNAL STATUS
bats__on_signal() {
  if [[ $BASHPID != "$$" ]]; then # A child that had not yet reset its traps.
    builtin trap - "$1"
    builtin kill -s "$1" "$BASHPID"
    return 0
  fi
  builtin set +e
  BATS__FAILED=1 BATS_TEST_COMPLETED=''
  bats__send_stack trap "$2" ''
  bats__reclaim_exit
  builtin exit "$2"
}

# Sets BATS__TIME_LIMIT to the seconds that the test has.
bats__arm_timeout() {
  if ! ((BATS__TIME_LIMIT = BATS_TEST_TIMEOUT, 1)) 2>/dev/null; then
    builtin echo "BATS_TEST_TIMEOUT must be whole seconds, not '$BATS_TEST_TIMEOUT'" >>"$BATS_OUT"
    exit 1
  fi
  builtin trap 'BATS_TIMED_OUT=1; bats__autoload failure bats__on_signal TERM 1' TERM
}

bats__exit() {
  [[ -n $BATS_TEST_SKIPPED && -z $BATS_TEARDOWN_STARTED ]] || bats__send_stack exit "$1" ''
  BATS__FAILED=1
  bats__reclaim_exit
  [[ -z $BATS_TEARDOWN_STARTED || -z ${BATS__OTHER_EXIT_TRAP-} ]] || bats__run_adopted_trap "$1"
  builtin exit "$1"
}

# bats__after_failure STATUS: runs once after any failure, before the teardown.
bats__after_failure() {
  BATS_ERROR_STATUS=${BATS_ERROR_STATUS:-$(($1 == 0 ? 1 : $1))}
}

bats__on_exit() {
  [[ -n $BATS__FAILED && -z $BATS_TEARDOWN_STARTED ]] || bats__send_stack trap "$1" ''
  [[ -n $BATS_TEST_COMPLETED || -n $BATS_TEARDOWN_STARTED ]] || bats__after_failure "$1"
  [[ -n $BATS_TEARDOWN_STARTED ]] || bats__finish "$1"
  [[ -z ${BATS__OTHER_EXIT_TRAP-} ]] || bats__run_adopted_trap "$1"
}

# bats__warn CODE MESSAGE
bats__warn() {
  bats__send_whole warning "$1: $2"
  bats__send_stack warning 0 ''
}
