# shellcheck shell=dash disable=SC2034
# The part of the runtime that every POSIX shell needs: its channel to whelk and its teardown. The
# arguments of the scripts, and the messages, are those of the bash runtime in the parent directory.
#
# The shell starts no process for a test that passes. Beyond POSIX, the runtime uses only `local`
# and `test -ef`. It must work under `set -u`, with any IFS, and when a test replaces a command.
set -e ${BATS__NOUNSET:+-u}
BATS__CHANNEL=$1 BATS__CONTROL=$2 BATS__RUNTIME=${0%/posix/*} BATS__EXTENSION=sh
BATS_TEST_DIRNAME=${BATS_TEST_FILENAME%/*} BATS__NEWLINE='
'
BATS_TEST_COMPLETED='' BATS_TEST_SKIPPED='' BATS_TEARDOWN_STARTED='' BATS_ERROR_SUFFIX=''
BATS_ERROR_STATUS='' BATS__HOOK_PASSED='' BATS__TEARDOWN=:
unset BATS__STUBS # A test around this run may have exported it.

# Runs a builtin, even if a test has a function of that name or one named `command`.
bats__builtin() {
  BATS__IS_BUILTIN=''
  command eval BATS__IS_BUILTIN=1 >/dev/null 2>&1 || :
  case $BATS__IS_BUILTIN in
    1) command "$@" ;;
    *) (unset -f command && command "$@") ;;
  esac
}

bats__send() { bats__builtin printf '%s\0' "$#" "$@" >>"$BATS__CHANNEL"; }

# These shells read code so quickly that everything is loaded at the start.
bats__autoload() { shift && "$@"; }
# shellcheck source=/dev/null
for BATS__FILE in shared/load shared/pipe shared/run shared/version ${BATS__LIVE:+shared/live} \
  posix/failure posix/functions posix/run posix/trap; do
  . "$BATS__RUNTIME/$BATS__FILE.sh"
done

# shellcheck disable=SC3013
bats__in_main_shell() { [ /proc/self -ef "/proc/$$" ]; }

# Sources the prelude and the test file, with their errors in the test's output. A trap that their
# top-level code sets on EXIT is dropped, as under bats.
bats__source() {
  if [ -n "${BATS__PRELUDE-}" ]; then
    bats__enter ''
    : <"$BATS__PRELUDE" # The shell reads a translation, but the test depends on this file.
    # shellcheck source=/dev/null
    . "$BATS__PRELUDE_SOURCE" 2>>"$BATS_OUT"
  fi
  bats__enter ''
  # shellcheck source=/dev/null
  . "$BATS_TEST_SOURCE" 2>>"$BATS_OUT"
  bats__drop_exit_trap
}

# Evaluates the code that sets the umask and the resource limits, which is written for bash.
bats__inherit() {
  [ -n "$1" ] || return 0
  # shellcheck disable=SC2317,SC3045
  ulimit() {
    local bats_kind=-HS
    [ "$1" != -S ] || { bats_kind=-S && shift; }
    case $1:$2 in
      -[cf]:[0-9]*) command ulimit "$bats_kind" "$1" "$(($2 * 2))" ;; # The unit is 512 bytes.
      -u:*) command ulimit "$bats_kind" -u "$2" 2>/dev/null || command ulimit "$bats_kind" -p "$2" ;;
      -x:*) command ulimit "$bats_kind" -x "$2" 2>/dev/null || command ulimit "$bats_kind" -w "$2" ;;
      *) command ulimit "$bats_kind" "$@" || : ;; # The shell names a limit that it cannot set.
    esac
  }
  eval "$1"
  unset -f ulimit
}

# Runs the teardown, and exits. $1 is the status so far.
bats__finish() {
  set +e
  BATS_TEARDOWN_STARTED=1
  bats__send teardown "$BATS_TEST_COMPLETED" "$BATS_TEST_SKIPPED" "${BATS_TEST_RETRIES:-0}"
  [ -z "${BATS__STUBS-}" ] || bats__send_lookups
  [ -z "${BATS__PAUSE-}" ] || bats__builtin read -r BATS__LINE <"$BATS__CHANNEL.resume" # For --on-failure.
  [ "$BATS__TEARDOWN" = teardown ] || BATS_TEST_COMPLETED=''
  bats__enter "$BATS__TEARDOWN"
  # In a condition, as under bats, `set -e` in the teardown has no effect.
  "$BATS__TEARDOWN" >>"$BATS_OUT" 2>&1 && bats__end 0 "$1"
  set -- "$?" "$1"
  set +e
  bats__send_stack error "$1"
  bats__end "$@"
}

bats__end() {
  set +e
  \trap - EXIT
  [ "$1" = 0 ] || [ -z "$BATS__HOOK_PASSED" ] || bats__failure_hook "$1" >>"$BATS_OUT" 2>&1
  bats__run_exit_trap "$2"
  [ -z "${BATS_PRINT_OUTPUT_ON_FAILURE-}" ] || bats__send last "${output-}" "${stderr-}"
  bats__send end "$1" "${BATS_TEST_RETRIES:-0}"
  exit 0
}
