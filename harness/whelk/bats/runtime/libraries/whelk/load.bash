# shellcheck shell=bash
# bats_load_library whelk: stubs, and assertions on artifacts. Each function is a request to whelk,
# which keeps the rules and the journal.

# Sends a request that changes PATH, and takes the new PATH from the answer.
bats__change_path() {
  local bats_path
  bats_path=$(
    # With no function, alias or PATH, `command -v` finds only what the shell has built in.
    builtin unset -f -- "${2-}" 2>/dev/null || builtin :
    builtin shopt -u expand_aliases
    bats_built_in=''
    [[ ${2-} == */* ]] || ! PATH=/dev/null builtin command -v -- "${2-}" >/dev/null || bats_built_in=1
    PATH=$PATH BATS__BUILT_IN=$bats_built_in builtin exec "$BATS__CONTROL" "$@"
  ) || return
  export PATH=$bats_path
  builtin unset -f -- "$2"
  [[ $1 == hide ]] || BATS__STUBS+=("$2")
}

# bats__find_function NAME: sets the caller's bats_function to the definition, if there is one.
bats__find_function() {
  bats_function=''
  ! builtin declare -F -- "$1" >/dev/null || bats_function=$(builtin declare -f -- "$1")
}

# When the test ends, tells whelk what the name of each stub resolves to.
bats__send_lookups() {
  local bats_tool bats_function
  for bats_tool in "${BATS__STUBS[@]}"; do
    bats__find_function "$bats_tool"
    bats__send lookup "$bats_tool" "${PATH-}" "${PWD-}" "$bats_function"
  done
}

# whelk_stub TOOL [OPTION]... [-- GLOB...]
whelk_stub() { bats__change_path stub "$@"; }

# whelk_expect TOOL [--times N] [OPTION]... [-- GLOB...]
whelk_expect() { bats__change_path expect "$@"; }

# whelk_hide TOOL
whelk_hide() { bats__change_path hide "$@"; }

# whelk_calls [TOOL]
whelk_calls() {
  local bats_function
  bats__find_function "${1-}"
  PATH=$PATH BATS__FUNCTION=$bats_function "$BATS__CONTROL" calls "$@"
}

# whelk_assert_artifact GLOB [--contains TEXT | --lacks TEXT | --matches REGEX | --equals TEXT]...
whelk_assert_artifact() { "$BATS__CONTROL" assert_artifact "$@"; }

# whelk_refute_artifact GLOB
whelk_refute_artifact() { "$BATS__CONTROL" refute_artifact "$@"; }

# whelk_refute_empty_directory FOLDER
whelk_refute_empty_directory() { "$BATS__CONTROL" refute_empty_directory "$@"; }
