# shellcheck shell=bash disable=SC2034,SC2064
# A test's own EXIT trap. The shell keeps ours, which runs the teardown, and the test's is stored in
# BATS__OTHER_EXIT_TRAP as `trap -p` prints it. That variable is unset if the test has set none.

bats__adopt_exit_trap() {
  BATS__OTHER_EXIT_TRAP=$1
  builtin trap "$BATS__ON_EXIT" EXIT
}

# Makes the test's trap the shell's again.
bats__release_exit() {
  bats__reclaim_exit
  [[ -z ${BATS__OTHER_EXIT_TRAP+set} ]] || builtin eval "builtin ${BATS__OTHER_EXIT_TRAP:-trap - EXIT}"
  builtin unset BATS__OTHER_EXIT_TRAP
}

# Prints the listing $1 with the test's trap in place of ours.
bats__print_traps() {
  local bats_listing=${1:+$1$'\n'} bats_ours="trap -- '$BATS__ON_EXIT' EXIT"$'\n'
  [[ $bats_listing != "$bats_ours"* ]] || bats_listing=$BATS__OTHER_EXIT_TRAP${bats_listing#"$bats_ours"}
  builtin printf %s "$bats_listing"
}

# Under `set -u`, so that `rm -rf "$dir"/*` stops short if `dir` was a local that has gone, or $1.
bats__run_adopted_trap() {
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
