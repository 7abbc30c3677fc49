# shellcheck shell=bash disable=SC2034,SC2064
# bash host.bash CHANNEL CONTROL file|suite INHERITED NAMES_FILE
#
# Runs setup_file or setup_suite, sends whelk the state that the tests inherit, waits while they
# run, and then runs the teardown.

# shellcheck source=common.bash
builtin source "${BASH_SOURCE[0]%/*}/common.bash"

setup_file() { :; }
teardown_file() { :; }

bats__set_up_file() {
  # shellcheck source=/dev/null
  [[ -z ${BATS__PRELUDE-} ]] || builtin source "$BATS__PRELUDE"
  # shellcheck source=/dev/null
  builtin source "$BATS_TEST_SOURCE"
  builtin trap "$BATS__ON_EXIT" EXIT
  BATS__TEARDOWN=teardown_file
  if [[ -z ${BATS_SETUP_SUITE_COMPLETED-} ]] && builtin declare -F setup_suite >/dev/null; then
    bats__send warning "BW03: \`setup_suite\` is visible to test file '$BATS_TEST_FILENAME', but was not executed. It belongs into 'setup_suite.bash' to be picked up automatically."
  fi
  [[ -z ${BATS__LIVE-} ]] || bats__autoload live bats__start_live
  setup_file >>"$BATS_OUT" 2>&1
}

bats__set_up_suite() {
  # shellcheck disable=SC2317
  setup_suite() {
    builtin echo "$BATS_TEST_FILENAME does not define \`setup_suite()\`" >&2
    return 1
  }
  # shellcheck disable=SC2317
  teardown_suite() { :; }
  # shellcheck source=/dev/null
  builtin source "$BATS_TEST_FILENAME"
  bats__reclaim_exit
  BATS__TEARDOWN=teardown_suite
  [[ -z ${BATS__LIVE-} ]] || bats__autoload live bats__start_live
  setup_suite >>"$BATS_OUT" 2>&1
  export BATS_SETUP_SUITE_COMPLETED=1
}

bats__host() {
  BATS_TEST_NAME='' BATS_TEST_NUMBER=-1
  builtin eval "$4"
  [[ -z $5 ]] || builtin mapfile -t BATS_TEST_NAMES <"$5"
  "bats__set_up_$3"
  "$BATS__CONTROL" hand_over "${BATS_NO_PARALLELIZE_WITHIN_FILE-False}"
  bats__send ready
  # If this `read` had a time limit, bash would not reap the setup's background jobs while it waits.
  TMOUT=0 builtin read -r _ <"$BATS__CHANNEL.resume"
  BATS_TEST_COMPLETED=1 BATS__HOOK_PASSED=1
  bats__reclaim_exit
  bats__finish 0
}
bats__host "$@"
