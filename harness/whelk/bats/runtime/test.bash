# shellcheck shell=bash disable=SC2034,SC2064,SC2153
# bash test.bash CHANNEL CONTROL TRY INHERITED NAMES_FILE [TAG]...: one try of one test.

# shellcheck source=common.bash
builtin source "${BASH_SOURCE[0]%/*}/common.bash"

# Everything is in one command, because after an error in an expansion bash abandons the current
# command and continues with the next.
bats__run_test() {
  BATS_TEST_TRY_NUMBER=$3 BATS_TEST_TAGS=("${@:6}")
  builtin eval "$4"
  [[ -z $5 ]] || builtin mapfile -t BATS_TEST_NAMES <"$5"
  builtin eval "set -- $BATS_TEST_NAME"
  # Waits until whelk lets the test start, and resets $SECONDS.
  TMOUT=0 builtin read -r SECONDS <"$BATS__CHANNEL.resume"
  bats__source
  if ! builtin declare -F "$1" >/dev/null; then
    builtin echo "bats: unknown test name \`$BATS_TEST_NAME'" >>"$BATS_OUT"
    exit 1
  fi

  [[ -z ${BATS_TEST_TIMEOUT-} ]] || bats__autoload failure bats__arm_timeout
  builtin trap "$BATS__ON_EXIT" EXIT
  BATS__TEARDOWN=teardown
  bats__send begin "${BATS_TEST_NAME_PREFIX-}$BATS_TEST_DESCRIPTION" "${BATS__TIME_LIMIT-}"
  {
    [[ ${BATS_TRACE_LEVEL:-0} == 0 ]] || bats__autoload trace bats__start_trace
    [[ -z ${BATS__LIVE-} ]] || bats__autoload live bats__start_live
    setup "$@"
    "$@"
    BATS_TEST_COMPLETED=1
    bats__reclaim_exit
    bats__finish 0
  } >>"$BATS_OUT" 2>&1 4>&1
}
bats__run_test "$@"
