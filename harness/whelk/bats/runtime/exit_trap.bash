# shellcheck shell=bash disable=SC2034,SC2064
# Handles a test's own EXIT trap. The shell keeps whelk's trap, which runs the teardown. The test's
# trap is stored in BATS__OTHER_EXIT_TRAP as `trap -p` prints it, and that variable is unset if
# there is none.

bats__adopt_exit_trap() {
  BATS__OTHER_EXIT_TRAP=$1
  builtin trap "$BATS__ON_EXIT" EXIT
}

# Installs the test's trap as the shell's EXIT trap again.
bats__release_exit() {
  bats__reclaim_exit
  [[ -z ${BATS__OTHER_EXIT_TRAP+set} ]] || builtin eval "builtin ${BATS__OTHER_EXIT_TRAP:-trap - EXIT}"
  builtin unset BATS__OTHER_EXIT_TRAP
}

# Prints the listing $1 with the test's trap in place of whelk's.
bats__print_traps() {
  local bats_listing=${1:+$1$'\n'} bats_ours="trap -- '$BATS__ON_EXIT' EXIT"$'\n'
  [[ $bats_listing != "$bats_ours"* ]] || bats_listing=$BATS__OTHER_EXIT_TRAP${bats_listing#"$bats_ours"}
  builtin printf %s "$bats_listing"
}

# The trap runs under `set -u`, so that `rm -rf "$dir"/*` fails if `dir` was a local variable or an
# argument that no longer exists.
bats__run_adopted_trap() {
  builtin set +e # A teardown may have turned it on, and the trap's status is not the test's.
  (
    builtin set -u
    local bats_status=$1
    builtin eval "builtin set -- $BATS__OTHER_EXIT_TRAP"
    local bats_code=$3
    builtin set --
    [[ $bats_code != - ]] || builtin exit # In POSIX mode, that is how no trap is listed.
    (builtin exit "$bats_status")
    builtin eval "$bats_code"
  ) >>"$BATS_OUT" 2>&1
  builtin unset BATS__OTHER_EXIT_TRAP
}
