# shellcheck shell=dash disable=SC2034,SC2317
# sh gather.sh CHANNEL CONTROL: runs a file's top-level code, to learn which tests it declares.

# shellcheck source=common.sh
. "${0%/*}/common.sh"

# bats_test_function [--description TITLE] [--tags A,B]... -- FUNCTION [ARG]...
bats_test_function() {
  local bats_title='' bats_tags=''
  while [ "${1-}" != -- ]; do
    case ${1-} in
      --description) bats__expand bats_title "$2" ;;
      --tags) bats_tags=$bats_tags,$2 ;;
      *)
        bats__builtin printf '%s\n' "ERROR: unknown option ${1-} for bats_test_function" >&2
        exit 1
        ;;
    esac
    shift 2
  done
  shift
  bats__send command "$bats_title" "$bats_tags" "${BATS__AT0_0-}" "$@"
}

BATS_TEST_NAME=source BATS_TEST_NUMBER=-1
exec >>"$BATS_OUT" 2>&1
bats__source
BATS_TEST_COMPLETED=1
bats__finish 0
