# shellcheck shell=bash disable=SC2016
# Implements --trace: writes each command of the test to descriptor 4, after one $ for each call
# level.

bats__start_trace() {
  # The frames below this function are bats__autoload and the test's caller.
  BATS__TRACE_BASE=$((${#FUNCNAME[@]} - 1)) BATS__TRACE_LAST='' BATS__TRACE_DEPTH=0 BATS__TRACE_LINE=0
  builtin trap '[[ ${BASH_SOURCE-} == "$BATS__RUNTIME"/* ]] || bats__trace "$LINENO" "$_"' DEBUG
}

bats__trace() {
  local bats_depth=$((${#FUNCNAME[@]} - BATS__TRACE_BASE)) bats_file=${BASH_SOURCE[1]} bats_marks
  local bats_returned=$BATS__RETURNED
  # Bash also runs the trap when a function is entered or returns, with the previous command.
  if [[ $BASH_COMMAND == "$BATS__TRACE_LAST" ]]; then
    ((bats_depth == BATS__TRACE_DEPTH && $1 > BATS__TRACE_LINE)) || return 0
  fi
  [[ $bats_depth -gt 1 || $BASH_COMMAND != @('"$@"'|'setup "$@"'|'"$BATS__TEARDOWN"'*) ]] || return 0
  [[ $bats_file != */bats-assert/* && $bats_file != */bats-support/* ]] || return 0
  [[ $bats_file != "$BATS_TEST_SOURCE" ]] || bats_file=$BATS_TEST_FILENAME
  builtin printf -v bats_marks '%*s' "$bats_depth" ''
  bats_marks=${bats_marks// /$}
  if ((bats_depth != BATS__TRACE_DEPTH)); then
    local bats_joint=', line '
    [[ $BATS_LINE_REFERENCE_FORMAT == comma_line ]] || bats_joint=:
    builtin echo "$bats_marks [${bats_file##*/}$bats_joint$1]" >&4
  fi
  builtin printf '%s %s\n' "$bats_marks" "$BASH_COMMAND" >&4
  BATS__TRACE_LAST=$BASH_COMMAND BATS__TRACE_DEPTH=$bats_depth BATS__TRACE_LINE=$1
  BATS__RETURNED=$bats_returned
}
