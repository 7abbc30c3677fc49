# shellcheck shell=bash disable=SC2016,SC2064
# Implements --live: sends each command to whelk before it runs. A DEBUG trap leaves the text of
# functions as it is, which matters when a test exports them to another shell.

bats__start_live() {
  BATS__LIVE_LAST='' BATS__LIVE_DEPTH=0 BATS__LIVE_LINE=0
  # Passing $_ preserves it. The RETURN trap overwrites $BATS__RETURNED, so that is restored.
  local bats_code='BATS__LIVE_SAVED=$BATS__RETURNED BATS__LIVE_WORD=$_; bats__live "$LINENO" || builtin :;'
  [[ -z ${BATS__TRACE_BASE-} ]] || bats_code+=' bats__trace "$LINENO";'
  bats_code+=' BATS__RETURNED=$BATS__LIVE_SAVED; builtin : "$BATS__LIVE_WORD";'
  builtin trap '{ [[ ${BASH_SOURCE-} == "$BATS__RUNTIME"/* ]] || { '"$bats_code"' }; } 2>/dev/null' DEBUG
}

bats__live() {
  [[ $BASHPID == "$$" && ${BASH_SOURCE[1]-} != */bats-@(assert|support|file)/* ]] || return 0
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

# shellcheck source=shared/live.sh
builtin source "$BATS__RUNTIME/shared/live.sh"
