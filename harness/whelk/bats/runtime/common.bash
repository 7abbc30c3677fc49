# shellcheck shell=bash disable=SC2016,SC2034,SC2064
# The part of the runtime that every bash needs: its channel to whelk, its traps and its teardown.
#
# Bash reads this file again for each test, so rarely used code is in files that are loaded on
# demand. Commands are called with `builtin`, because a test may replace any of them, and must work
# under `set -u`. Names that bats does not have start with bats__ or BATS__, because suites use many
# names with one underscore, and their checks for leaked variables ignore BATS_*. The channel is
# reopened for each message, so a test may close any descriptor.
set -eET ${BATS__NOUNSET:+-u}
BATS__CHANNEL=$1 BATS__CONTROL=$2 BATS__SHELL=$$ BATS__RUNTIME=${BASH_SOURCE[0]%/*}
BATS_TEST_DIRNAME=${BATS_TEST_FILENAME%/*} BATS_TEST_NAMES=()
BATS_TEST_COMPLETED='' BATS_TEST_SKIPPED='' BATS_TEARDOWN_STARTED='' BATS_ERROR_SUFFIX=''
BATS_ERROR_STATUS='' BATS__RETURNED='' BATS__FAILED='' BATS__HOOK_PASSED='' BATS__TEARDOWN=:
builtin unset BATS__OTHER_EXIT_TRAP BATS__STUBS # A test around this run may have exported them.

bats__send() { builtin printf '%s\0' "$#" "$@" >>"$BATS__CHANNEL"; }

# The files in shared/ also run in POSIX shells, which have no `builtin`.
bats__builtin() { builtin "$@"; }

# bats__autoload FILE FUNCTION [ARG]...: calls a function, and first loads its file if necessary.
bats__autoload() {
  BATS__COMMAND=$BASH_COMMAND # Before bash 5.1, `source` in a trap loses it.
  # shellcheck source=/dev/null
  builtin declare -F "$2" >/dev/null || case $1 in
    shared/*) builtin source "$BATS__RUNTIME/$1.sh" ;;
    *) builtin source "$BATS__RUNTIME/$1.bash" ;;
  esac
  "${@:2}"
}

# shellcheck source=functions.bash
builtin source "$BATS__RUNTIME/functions.bash"

# A function that returns a failure triggers ERR only in its caller, so each return is recorded.
# That costs about 10 microseconds, far less than a DEBUG trap on each command. If a signal ends a
# test just as a function returns, no RETURN trap runs in its teardown.
builtin trap $'BATS__RETURNED="$LINENO\x1f${FUNCNAME+${#FUNCNAME[@]}}\x1f${FUNCNAME-}\x1f${BASH_SOURCE-}\x1f$BASH_COMMAND"' RETURN
BATS__ON_ERROR='bats__autoload failure bats__on_error "$?" "$BATS__RETURNED" "$@"'
builtin trap "$BATS__ON_ERROR" ERR
builtin trap 'bats__autoload failure bats__on_signal INT 130' INT
# A child that is signalled just after the fork still has this shell's traps.
BATS__ON_EXIT='case $BASHPID in "$$") bats__autoload failure bats__on_exit "$?" ;; esac'
builtin trap "$BATS__ON_EXIT" EXIT

# The EXIT trap does not know the line of an `exit`, and the code under test may have replaced that
# trap, so `exit` is a function. Other shells get the function from a fork or `declare -f`. In
# those, `exit` without an argument must stay without one, and `case` preserves $?.
builtin declare -F exit >/dev/null || exit() {
  case $BASHPID in
    "${BATS__SHELL-}") bats__autoload failure bats__exit "${1-$?}" ;;
    *) BATS__EXIT=${*@Q} bats__leave /dev/null/{1..9} || builtin exit "$@" ;;
  esac
}

# An EXIT trap sees the arguments of this function, where it expects those of the caller of `exit`.
# The arguments are paths that cannot exist, so that `rm -rf "$1"/*` does no harm.
bats__leave() { builtin eval "builtin exit $BATS__EXIT"; }

# A shell error runs only the EXIT trap, so whelk's trap must remain when a test sets its own.
builtin declare -F trap >/dev/null || trap() {
  { local - bats_words bats_code='builtin trap "$@"' && builtin set +ax; } 2>/dev/null
  builtin printf -v bats_words '%s ' "${@@Q}"
  if [[ $$ == "${BATS__SHELL-}" ]]; then
    IFS='' builtin read -r -d '' bats_code <"$BATS__RUNTIME/trap.bash" || builtin eval "$bats_code"
  else # Another shell has this function from `declare -f`, and needs only the builtin.
    builtin unset -f trap
    builtin trap "builtin trap - RETURN; builtin trap $bats_words" RETURN
  fi
}

# Reinstalls whelk's EXIT trap, and stores any trap that replaced it.
bats__reclaim_exit() {
  local bats_trap=''
  { # Through a named pipe, which is quicker than a subshell.
    builtin trap -p EXIT
    builtin printf '\0'
    IFS='' builtin read -r -d '' bats_trap <&1
  } 1<>"$BATS__CHANNEL.scratch"
  [[ $bats_trap == "trap -- '$BATS__ON_EXIT' EXIT"$'\n' ]] ||
    bats__autoload exit_trap bats__adopt_exit_trap "$bats_trap"
}

# Runs the teardown, and exits. $1 is the status so far.
bats__finish() {
  BATS_TEARDOWN_STARTED=1
  bats__send teardown "$BATS_TEST_COMPLETED" "$BATS_TEST_SKIPPED" "${BATS_TEST_RETRIES:-0}"
  [[ -z ${BATS__STUBS-} ]] || bats__send_lookups
  [[ $BATS__TEARDOWN == teardown ]] || BATS_TEST_COMPLETED='' # bats-file reads it in teardown_file.
  builtin set +e -E
  [[ -z ${BATS__PAUSE-} ]] || TMOUT=0 builtin read -r _ <"$BATS__CHANNEL.resume" # For --on-failure.
  builtin trap "$BATS__ON_ERROR" ERR # As under bats, the test's own does not run in a teardown.
  "$BATS__TEARDOWN" >>"$BATS_OUT" 2>&1
  bats__end "$?" "$1"
}

bats__end() {
  builtin trap - ERR EXIT RETURN DEBUG
  [[ $1 == 0 || -z $BATS__HOOK_PASSED ]] || bats::on_failure "$1" >>"$BATS_OUT" 2>&1
  [[ -z ${BATS__OTHER_EXIT_TRAP-} ]] || bats__run_adopted_trap "$2"
  [[ -z ${BATS_PRINT_OUTPUT_ON_FAILURE-} ]] || bats__send last "${output-}" "${stderr-}"
  bats__send end "$1" "${BATS_TEST_RETRIES:-0}"
  builtin exit 0
}

# This is a separate function so that a top-level `declare` is local to it, as under bats.
bats__source() {
  # shellcheck source=/dev/null
  [[ -z ${BATS__PRELUDE-} ]] || builtin source "$BATS__PRELUDE"
  # shellcheck source=/dev/null
  builtin source "$BATS_TEST_SOURCE"
}
