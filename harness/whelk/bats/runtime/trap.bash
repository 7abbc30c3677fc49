# shellcheck shell=bash disable=SC2064,SC2168
# The body of the function `trap`, which evaluates this file. Sourcing it would trigger a RETURN
# trap, and it cannot be a function because bash hides some traps from functions.
#
# After `set +E`, its -p omits the ERR trap.

local bats_status=0 bats_guarded=''

if [[ $# == 0 || $1 == -p* ]]; then
  if [[ -n ${BATS__OTHER_EXIT_TRAP+set} ]]; then
    bats_words=$(builtin trap "$@") || bats_status=$?
    bats__print_traps "$bats_words"
  else
    builtin trap "$@" || bats_status=$?
  fi
  return "$bats_status"
fi

if [[ $BASHPID != "$$" ]]; then
  builtin unset -f trap # A subshell runs no teardown.
elif [[ $BATS__TEARDOWN != : && -z $BATS_TEARDOWN_STARTED ]]; then
  bats_guarded=1
  bats__autoload exit_trap bats__release_exit
fi

# The function would trigger these traps, so it removes itself, and sets the trap only as it
# returns.
if [[ $1 != - && " ${bats_words^^}" == *" '"@(RETURN|DEBUG)"'"* ]]; then
  builtin unset -f trap
  builtin trap "builtin trap - RETURN; builtin $(builtin trap -p RETURN)
    builtin trap $bats_words" RETURN
  return 0
fi

builtin trap "$@" || bats_status=$?

if [[ $BASHPID != "$$" ]]; then
  return "$bats_status"
elif [[ -n $BATS_TEARDOWN_STARTED ]]; then
  builtin trap "$BATS__ON_ERROR" ERR # As under bats, a test's own does not run in a teardown.
elif [[ ! -o errtrace && $1 == - && ${bats_words^^} == *" 'ERR'"* ]]; then
  builtin trap '' ERR # Without errtrace, bash would put the caller's trap back on return.
fi
[[ -z $bats_guarded ]] || bats__reclaim_exit
return "$bats_status"
