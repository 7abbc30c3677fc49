# shellcheck shell=bash disable=SC2034
# bash gather.bash CHANNEL CONTROL: runs a file's top-level code, to learn which tests it declares.

# shellcheck source=common.bash
builtin source "${BASH_SOURCE[0]%/*}/common.bash"

# bats_test_function [--description TITLE] [--tags A,B]... -- FUNCTION [ARG]...
bats_test_function() {
  local bats_title='' bats_tags='' bats_name
  while [[ ${1-} != -- ]]; do
    case ${1-} in
      --description) bats__expand bats_title "$2" ;;
      --tags) bats_tags+=,$2 ;;
      *)
        builtin echo "ERROR: unknown option ${1-} for bats_test_function" >&2
        exit 1
        ;;
    esac
    shift 2
  done
  shift
  builtin printf -v bats_name ' %q' "$@"
  local IFS=' '
  bats__send function "${bats_name:1}" "${bats_title:-$*}" "$bats_tags" "${BASH_LINENO[0]}"
}

bats__gather() {
  BATS_TEST_NAME=source BATS_TEST_NUMBER=-1
  bats__source
  BATS_TEST_COMPLETED=1
  bats__finish 0
}
bats__gather >>"$BATS_OUT" 2>&1
