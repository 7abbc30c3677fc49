# shellcheck shell=bash
# bats_load_library whelk: stubs, and assertions on artifacts. Each function is a request to whelk,
# which keeps the rules and the journal.

# Prints nothing, and takes the new PATH from the answer.
bats__change_path() {
  local bats_path
  bats_path=$(PATH=$PATH "$BATS__CONTROL" "$@") || return
  export PATH=$bats_path
  builtin unset -f "$2"
}

# whelk_stub TOOL [OPTION]... [-- GLOB...]
whelk_stub() { bats__change_path stub "$@"; }

# whelk_expect TOOL [--times N] [OPTION]... [-- GLOB...]
whelk_expect() { bats__change_path expect "$@"; }

# whelk_hide TOOL
whelk_hide() { bats__change_path hide "$@"; }

# whelk_calls [TOOL]
whelk_calls() { "$BATS__CONTROL" calls "$@"; }

# whelk_assert_artifact GLOB [--contains TEXT | --lacks TEXT | --matches REGEX | --equals TEXT]...
whelk_assert_artifact() { "$BATS__CONTROL" assert_artifact "$@"; }

# whelk_refute_artifact GLOB
whelk_refute_artifact() { "$BATS__CONTROL" refute_artifact "$@"; }

# whelk_refute_empty_directory FOLDER
whelk_refute_empty_directory() { "$BATS__CONTROL" refute_empty_directory "$@"; }
