# shellcheck shell=bash
# bats_load_library whelk: stubs, and assertions on artifacts. Each function is a request to whelk,
# which keeps the rules and the journal.

# Prints nothing, and takes the new PATH from the answer.
bats_change_path() {
  local bats_path
  bats_path=$(PATH=$PATH "$BATS_CONTROL" "$@") || return
  export PATH=$bats_path
  builtin unset -f "$2"
}

# whelk_stub TOOL [OPTION]... [-- GLOB...]
whelk_stub() { bats_change_path stub "$@"; }

# whelk_expect TOOL [--times N] [OPTION]... [-- GLOB...]
whelk_expect() { bats_change_path expect "$@"; }

# whelk_hide TOOL
whelk_hide() { bats_change_path hide "$@"; }

# whelk_calls [TOOL]
whelk_calls() { "$BATS_CONTROL" calls "$@"; }

# whelk_assert_artifact GLOB [--contains TEXT | --lacks TEXT | --matches REGEX | --equals TEXT]...
whelk_assert_artifact() { "$BATS_CONTROL" assert_artifact "$@"; }

# whelk_refute_artifact GLOB
whelk_refute_artifact() { "$BATS_CONTROL" refute_artifact "$@"; }

# whelk_refute_empty_directory FOLDER
whelk_refute_empty_directory() { "$BATS_CONTROL" refute_empty_directory "$@"; }
