# shellcheck shell=dash disable=SC2034
# The part of --live that all shells share.

BATS__LIVE_COUNT=0 BATS__LIVE_LIMIT=5000

# bats__send_live MARK TEXT: waits until whelk has printed the text, so that it precedes the output
# of the next command. Only the main shell calls this. The limit keeps a long loop fast.
bats__send_live() {
  BATS__LIVE_COUNT=$((BATS__LIVE_COUNT + 1))
  case $((BATS__LIVE_COUNT - BATS__LIVE_LIMIT)) in
    1) set -- == 'further commands are not shown' ;;
    [1-9]*) return 0 ;;
  esac
  bats__builtin printf '3\0live\0%s\0%.3000s\0' "$1" "$2" >>"$BATS__CHANNEL" &&
    IFS='' bats__builtin read -r BATS__LIVE_REPLY <"$BATS__CHANNEL.printed"
  return 0
}

# Sends what `run` has captured. A subshell has the count of its parent, but may not send.
bats__send_run_output() {
  # shellcheck disable=SC3013
  bats__builtin test /proc/self -ef "/proc/$$" || return 0
  case ${output-} in ?*) bats__send_live ' ' "$output" ;; esac
  case ${stderr-} in ?*) bats__send_live ' ' "$stderr" ;; esac
}
