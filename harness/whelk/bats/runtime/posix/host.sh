# shellcheck shell=dash disable=SC2034,SC2317
# sh host.sh CHANNEL CONTROL file|suite INHERITED NAMES_FILE
#
# Runs setup_file or setup_suite, sends whelk the state that the tests inherit, waits while they
# run, and then runs the teardown.

# shellcheck source=common.sh
. "${0%/*}/common.sh"

BATS_TEST_NAME='' BATS_TEST_NUMBER=-1 BATS__SCOPE=$3
bats__inherit "$4"
set --
setup_file() { :; }
teardown_file() { :; }
if [ "$BATS__SCOPE" = suite ]; then
  setup_suite() {
    bats__builtin printf '%s\n' "$BATS_TEST_FILENAME does not define \`setup_suite()\`" >&2
    return 1
  }
  teardown_suite() { :; }
  : <"$BATS_TEST_FILENAME" # The shell reads a translation, but the tests depend on this file.
  # The prelude is for test files, and a trap that this file sets on EXIT is kept.
  # shellcheck source=/dev/null
  . "$BATS__SUITE_SOURCE" 2>>"$BATS_OUT"
else
  bats__source
  if [ -z "${BATS_SETUP_SUITE_COMPLETED-}" ] && PATH=/dev/null bats__builtin command -v setup_suite >/dev/null; then
    bats__send warning "BW03: \`setup_suite\` is visible to test file '$BATS_TEST_FILENAME', but was not executed. It belongs into 'setup_suite.bash' to be picked up automatically."
  fi
fi

BATS__TEARDOWN=teardown_$BATS__SCOPE
bats__enter "setup_$BATS__SCOPE"
"setup_$BATS__SCOPE" >>"$BATS_OUT" 2>&1
[ "$BATS__SCOPE" = file ] || export BATS_SETUP_SUITE_COMPLETED=1

"$BATS__CONTROL" hand_over "${BATS_NO_PARALLELIZE_WITHIN_FILE-False}"
bats__send ready
# A test that stops a background job must see it disappear, but these shells reap none during
# `read`. So the job's exit interrupts the `read`.
unset -f command
\trap : CHLD
until command read -r BATS__LINE; do command jobs >/dev/null; done <"$BATS__CHANNEL.resume"
\trap - CHLD
BATS_TEST_COMPLETED=1 BATS__HOOK_PASSED=1
bats__finish 0
