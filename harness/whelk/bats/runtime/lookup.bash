# shellcheck shell=bash disable=SC2034
# The part of `bats_load_library whelk` that is specific to bash.

# bats__find_function NAME: sets the caller's bats_function to the definition, if there is one.
bats__find_function() {
  bats_function=''
  ! builtin declare -F -- "$1" >/dev/null || bats_function=$(builtin declare -f -- "$1")
}
