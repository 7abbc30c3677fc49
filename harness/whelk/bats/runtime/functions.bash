# shellcheck shell=bash disable=SC2034
# The functions that tests call.

setup() { :; }
teardown() { :; }
bats::on_failure() { :; }
bats_test_function() { :; }
bats_trim_filename() { builtin printf -v "$2" %s "${1#"$BATS_CWD"/}"; }

bats_pipe() { bats__autoload pipe bats__run_pipe "$@"; }
bats_load_safe() { bats__autoload load bats__load_helper "$@"; }
bats_load_library_safe() { bats__autoload load bats__load_from_library_path "$@"; }
bats_require_minimum_version() { bats__autoload shared/version bats__require_version "$@"; }
load() { bats_load_safe "$@" || exit 1; }
bats_load_library() { bats_load_library_safe "$@" || exit 1; }
run() { bats__autoload run bats__run "$@"; }

skip() {
  if [[ -z $BATS_TEARDOWN_STARTED ]]; then
    BATS_TEST_SKIPPED=${1:-1} BATS_TEST_COMPLETED=1
  elif [[ $BASHPID == "$$" ]]; then
    bats__end 0 0
  fi
  exit 0
}

# bats__expand VARIABLE TITLE: expands a title as if it were in double quotes, where that is
# possible.
bats__expand() {
  eval "builtin printf -v $1 %s \"$2\"" 2>/dev/null || builtin printf -v "$1" %s "$2"
}

# bats__report_unenforced STATUS LINE KIND: runs after a false check that errexit does not enforce.
bats__report_unenforced() {
  [[ ! -o errexit ]] || bats__send unenforced "$2" "$3"
  return "$1"
}
