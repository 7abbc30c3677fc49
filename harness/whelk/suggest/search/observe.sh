# shellcheck shell=dash disable=SC2016,SC2154
# Records the state of a test after its action. `command -p` bypasses the test's stubs and faults.

# whelk__observe DIRECTORY VARIABLE...: reads the names of tools from DIRECTORY/tools.
whelk__observe() {
  local whelk__to="$1" whelk__name
  shift
  set +eu
  [ -z "$whelk__start" ] || echo "$(($(command -p date +%s) - whelk__start))" >"$whelk__to/seconds"
  command printf %s "$output" >"$whelk__to/output"
  whelk_calls >"$whelk__to/calls"
  for whelk__name; do
    eval "command printf '%s=%s\\000' $whelk__name \"\${$whelk__name-}\""
  done >"$whelk__to/variables"
  while command read -r whelk__name; do
    command -v "$whelk__name" >/dev/null || command printf '%s\n' "$whelk__name"
  done <"$whelk__to/tools" >"$whelk__to/missing"
  command -p cat /proc/self/environ >>"$whelk__to/variables"

  # The files of the project count only if the test wrote them, and whelk's own never do.
  command -p mkdir "$whelk__to/files"
  whelk__list "$whelk__to" "$BATS_TMPDIR" -path "$BATS_RUN_TMPDIR" -prune -o
  whelk__list "$whelk__to" "$BATS_TEST_TMPDIR"
  whelk__list "$whelk__to" "$BATS_CWD" -newer "$whelk__to/observe.sh"
  command printf %s "$status" >"$whelk__to/status"
  set -e
}

# whelk__list DIRECTORY TREE FIND_ARGUMENT...: lists the paths, and copies the small files.
whelk__list() {
  local whelk__to="$1" whelk__tree="$2"
  shift 2
  command -p env PATH=/usr/bin:/bin find "$whelk__tree" -name .git -prune -o "$@" -print0 -type f -size -128 \
    -exec sh -c 'cp --parents "$@" "$0"' "$whelk__to/files" {} + >>"$whelk__to/paths" 2>/dev/null
}
