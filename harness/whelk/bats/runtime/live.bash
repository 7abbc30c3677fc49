# shellcheck shell=bash disable=SC2016,SC2064
# Implements --live: sends each command to whelk before it runs. A DEBUG trap leaves the text of
# functions as it is, which matters when a test exports them to another shell.
# Under bash 4.4, a failure report may then lack the innermost function and the values of variables.

bats__start_live() {
  BATS__LIVE_LAST='' BATS__LIVE_DEPTH=0 BATS__LIVE_LINE=0
  # Passing $_ preserves it.
  local bats_code='bats__live "$LINENO" "$_" || builtin : "$_";'
  [[ -z ${BATS__TRACE_BASE-} ]] || bats_code+=' bats__trace "$LINENO" "$_";'
  builtin trap '{ [[ ${BASH_SOURCE-} == "$BATS__RUNTIME"/* ]] || { '"$bats_code"' }; } 2>/dev/null' DEBUG
}

bats__live() {
  if [[ $BASHPID != "$$" ]] || ((BATS__LIVE_COUNT > BATS__LIVE_LIMIT)); then
    [[ -n ${BATS__TRACE_BASE-} ]] || builtin trap - DEBUG # The trap makes loops much slower.
    return 0
  fi
  [[ ${BASH_SOURCE[1]-} != */bats-@(assert|support|file)/* ]] || return 0
  if [[ -n $BATS__FAILED${BATS_ERROR_STATUS-} ]]; then
    bats__live_line "${BASH_SOURCE[1]}" "$1"
    return 0
  fi
  # Bash also runs the trap when a function is entered or returns, with the previous command.
  if [[ $BASH_COMMAND == "$BATS__LIVE_LAST" ]]; then
    ((${#FUNCNAME[@]} == BATS__LIVE_DEPTH && $1 > BATS__LIVE_LINE)) || return 0
  fi
  case $BASH_COMMAND in # These come from the runtime or the translation.
    '"$@"'* | 'setup "$@"' | '"$BATS__TEARDOWN"'* | setup_*'"$BATS_OUT"'* | bats__* | 'case $? in '* | ': "$_"') return 0 ;;
  esac
  BATS__LIVE_LAST=$BASH_COMMAND BATS__LIVE_DEPTH=${#FUNCNAME[@]} BATS__LIVE_LINE=$1
  TMOUT=0 bats__send_live '$' "${BASH_COMMAND%%$'\n'*}"
}

# bats__live_line FILE LINE: after a failure the teardown runs inside a trap, where $BASH_COMMAND
# does not change, so the text comes from the file.
bats__live_line() {
  [[ $BATS__LIVE_LAST != "$1:$2" && -n $BATS_TEARDOWN_STARTED ]] || return 0
  BATS__LIVE_LAST=$1:$2
  local bats_file=$1 bats_lines=()
  [[ $bats_file != "${BATS_TEST_SOURCE-}" ]] || bats_file=$BATS_TEST_FILENAME
  builtin mapfile -t -s "$(($2 - 1))" -n 1 bats_lines <"$bats_file"
  local bats_text=${bats_lines[0]-}
  bats_text=${bats_text#"${bats_text%%[![:space:]]*}"}
  [[ $bats_text == @(''|*'{'|'}') ]] || TMOUT=0 bats__send_live '$' "$bats_text"
}

# shellcheck source=shared/live.sh
builtin source "$BATS__RUNTIME/shared/live.sh"
