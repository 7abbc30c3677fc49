# shellcheck shell=dash disable=SC2034,SC2153
# sh test.sh CHANNEL CONTROL TRY INHERITED NAMES_FILE [TAG]...: one try of one test.

# shellcheck source=common.sh
. "${0%/*}/common.sh"

BATS_TEST_TRY_NUMBER=$3
bats__inherit "$4"
shift 5
BATS_TEST_TAGS=$*
eval "set -- $BATS__TEST_COMMAND"
read -r BATS__LINE <"$BATS__CHANNEL.resume" # Waits until whelk lets the test start.
bats__source
if ! PATH=/dev/null bats__builtin command -v -- "$1" >/dev/null; then
  bats__builtin printf '%s\n' "bats: unknown test name \`$BATS_TEST_NAME'" >>"$BATS_OUT"
  exit 1
fi

[ -z "${BATS_TEST_TIMEOUT-}" ] || bats__arm_timeout
BATS__TEARDOWN=teardown
bats__send begin "${BATS_TEST_NAME_PREFIX-}$BATS_TEST_DESCRIPTION" "${BATS__TIME_LIMIT-}"
exec >>"$BATS_OUT" 2>&1 4>&1
BATS__TRACING=1
bats__enter setup
setup "$@"
bats__enter "$1"
"$@"
{ set +x; } 2>/dev/null
BATS_TEST_COMPLETED=1
bats__finish 0
