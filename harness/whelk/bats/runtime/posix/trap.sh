# shellcheck shell=dash disable=SC2064
# Handles a test's own EXIT trap. The shell keeps whelk's trap, which runs the teardown, and the
# test's trap is stored in BATS__EXIT_TRAP.
#
# A function cannot replace `trap` in a POSIX shell, so it is an alias. The runtime writes `\trap`.
# A failed test that bypasses the alias to set an EXIT trap has no teardown. If a failed test's
# teardown calls `exit`, the test's own trap does not run.

# shellcheck disable=SC2016
BATS__ON_EXIT='{ BATS__STATUS=$?; set +ex; } 2>/dev/null; bats__on_exit "$BATS__STATUS"'

bats__drop_exit_trap() {
  unset BATS__EXIT_TRAP
  \trap "$BATS__ON_EXIT" EXIT
}

bats__trap() {
  if ! bats__in_main_shell; then
    \trap "$@"
    return
  fi
  [ "${1-}" != -- ] || shift
  local bats_action=- bats_status=0 bats_condition
  case $#:${1-} in
    0:*)
      \trap -- "${BATS__EXIT_TRAP--}" EXIT
      \trap
      \trap "$BATS__ON_EXIT" EXIT
      ;;
    *:-?*) \trap "$@" || return ;;
    1:*) ;; # A single operand, or a number, is a condition to reset.
    *: | *:*[!0-9]*) bats_action=$1 && shift ;;
  esac
  for bats_condition; do
    case $bats_condition in
      0 | [Ee][Xx][Ii][Tt] | SIGEXIT) BATS__EXIT_TRAP=$bats_action ;;
      *) \trap -- "$bats_action" "$bats_condition" || bats_status=$? ;;
    esac
  done
  return "$bats_status"
}

# The trap runs under `set -u`, so that `rm -rf "$dir"/*` fails if `dir` was a local variable or an
# argument that no longer exists.
bats__run_exit_trap() {
  [ "${BATS__EXIT_TRAP:--}" != - ] || return 0
  (
    BATS__STATUS=$1
    set -u --
    bats__keep "$BATS__STATUS"
    eval "$BATS__EXIT_TRAP"
  ) >>"$BATS_OUT" 2>&1
  unset BATS__EXIT_TRAP
}

bats__drop_exit_trap
\trap 'bats__on_signal 130' INT
# whelk stops this shell with VTALRM. With a trap on TERM, the job in `job & kill $!` would lose the
# signal, because a child has its parent's handlers for a moment.
\trap 'BATS_TIMED_OUT=1; bats__on_signal 1' VTALRM
alias trap=bats__trap
