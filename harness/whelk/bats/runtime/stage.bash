# shellcheck shell=bash disable=SC2034
# What every shell that runs .bats code needs: its channel to whelk, its traps and its teardown.
#
# Bash reads this again for each test, so what few tests use is in files that load on demand.
# Tests may replace any command, hence `builtin`, and may run under `set -u`.
set -eET
BATS_CHANNEL=$1 BATS_CONTROL=$2 BATS_SHELL=$$ BATS_RUNTIME=${BASH_SOURCE[0]%/*}
BATS_TEST_DIRNAME=${BATS_TEST_FILENAME%/*} BATS_TEST_NAMES=()
BATS_TEST_COMPLETED='' BATS_TEST_SKIPPED='' BATS_TEARDOWN_STARTED='' BATS_ERROR_SUFFIX=''
BATS_ERROR_STATUS='' BATS_RETURNED='' BATS_FAILED='' BATS_OTHER_EXIT_TRAP='' BATS_TEARDOWN=:

bats_send() { builtin printf '%s\0' "$#" "$@" >>"$BATS_CHANNEL"; }

# bats_later FILE FUNCTION [ARG]...
bats_later() {
  BATS_COMMAND=$BASH_COMMAND # Before bash 5.1, `source` in a trap loses it.
  # shellcheck source=/dev/null
  builtin declare -F "$2" >/dev/null || builtin source "$BATS_RUNTIME/$1.bash"
  "${@:2}"
}

# shellcheck source=functions.bash
builtin source "$BATS_RUNTIME/functions.bash"

# A function that returns a failure sets off ERR only in its caller, so each return is noted. That
# costs far less than a DEBUG trap on each command.
builtin trap $'BATS_RETURNED="$LINENO\x1f${FUNCNAME+${#FUNCNAME[@]}}\x1f${FUNCNAME-}\x1f${BASH_SOURCE-}\x1f$BASH_COMMAND"' RETURN
builtin trap 'bats_later failure bats_on_error "$?" "$BATS_RETURNED"' ERR
builtin trap 'bats_later failure bats_on_signal 130' INT
builtin trap 'bats_later failure bats_on_exit "$?"' EXIT

# The EXIT trap is not told the line, and the code under test may have replaced it. Other shells get
# this function from a fork or `declare -f`. There a bare `exit` stays bare, and `case` keeps its $?.
exit() {
  case $BASHPID in
    "${BATS_SHELL-}") bats_later failure bats_exit "${1-$?}" ;;
    *) BATS_EXIT=${*@Q} bats_leave /dev/null/{1..9} || builtin exit "$@" ;;
  esac
}

# An EXIT trap sees the arguments of this function, where it expects those of exit's caller. They
# are paths to nowhere, so that `rm -rf "$1"/*` does no harm.
bats_leave() { builtin eval "builtin exit $BATS_EXIT"; }

# Puts our EXIT trap back, and keeps any that replaced it.
bats_reclaim_exit() {
  local bats_trap=''
  { # Through a named pipe, which is quicker than a subshell.
    builtin trap -p EXIT
    builtin printf '\0'
    IFS='' builtin read -r -d '' bats_trap <&1
  } 1<>"$BATS_CHANNEL.scratch"
  [[ $bats_trap == *bats_on_exit* ]] || bats_later failure bats_adopt_exit_trap "$bats_trap"
}

# Runs the teardown, and exits. $1 is the status so far.
bats_finish() {
  BATS_TEARDOWN_STARTED=1
  bats_send teardown "$BATS_TEST_COMPLETED" "$BATS_TEST_SKIPPED" "${BATS_TEST_RETRIES:-0}"
  [[ $BATS_TEARDOWN == teardown ]] || BATS_TEST_COMPLETED='' # bats-file reads it in teardown_file.
  builtin set +e
  "$BATS_TEARDOWN" >>"$BATS_OUT" 2>&1
  bats_end "$?" "$1"
}

bats_end() {
  builtin trap - ERR EXIT RETURN DEBUG
  [[ -z $BATS_OTHER_EXIT_TRAP ]] || bats_later failure bats_run_adopted_trap "$2"
  [[ -z ${BATS_PRINT_OUTPUT_ON_FAILURE-} ]] || bats_send last "${output-}" "${stderr-}"
  bats_send end "$1" "${BATS_TEST_RETRIES:-0}"
  builtin exit 0
}

# A function of its own, so that a top-level `declare` is local to it, as under bats.
bats_source() {
  # shellcheck source=/dev/null
  builtin source "$BATS_TEST_SOURCE"
}
