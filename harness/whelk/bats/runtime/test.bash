# shellcheck shell=bash disable=SC2034,SC2153
# bash test.bash CHANNEL CONTROL TRY INHERITED NAMES_FILE [TAG]...: one try of one test.

# shellcheck source=stage.bash
builtin source "${BASH_SOURCE[0]%/*}/stage.bash"

# All in one command, since an error in an expansion abandons the current one and goes on.
bats_run_test() {
  BATS_TEST_TRY_NUMBER=$3 BATS_TEST_TAGS=("${@:6}")
  builtin eval "$4"
  [[ -z $5 ]] || builtin mapfile -t BATS_TEST_NAMES <"$5"
  builtin eval "set -- $BATS_TEST_NAME"
  # Waits for its turn, and counts from there.
  TMOUT=0 builtin read -r SECONDS <"$BATS_CHANNEL.resume"
  bats_source
  if ! builtin declare -F "$1" >/dev/null; then
    builtin echo "bats: unknown test name \`$BATS_TEST_NAME'" >>"$BATS_OUT"
    exit 1
  fi

  [[ -z ${BATS_TEST_TIMEOUT-} ]] || bats_later failure bats_arm_timeout
  builtin trap 'bats_later failure bats_on_exit "$?"' EXIT
  BATS_TEARDOWN=teardown
  bats_send begin "${BATS_TEST_NAME_PREFIX-}$BATS_TEST_DESCRIPTION" "${BATS_TIME_LIMIT-}"
  {
    [[ ${BATS_TRACE_LEVEL:-0} == 0 ]] || bats_later trace bats_start_trace
    setup "$@"
    "$@"
    BATS_TEST_COMPLETED=1
    bats_reclaim_exit
    bats_finish 0
  } >>"$BATS_OUT" 2>&1 4>&1
}
bats_run_test "$@"
