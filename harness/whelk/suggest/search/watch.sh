# shellcheck shell=dash disable=SC2154,SC2317
# Runs a function of a script with a fault, and records its output and status. The script may run
# with any PATH, so this uses only builtins.

# whelk__watch FUNCTION ARGUMENT...
whelk__watch() {
  whelk__flags=$-
  set +e
  whelk__output=$(
    whelk__inject
    case $whelk__flags in *e*) set -e ;; esac
    "$@" 2>&1
  )
  whelk__status=$?
  printf '%s\n' "$whelk__output" >>"$whelk__directory/output"
  printf '%s\n' "$whelk__status" >>"$whelk__directory/status"
  [ -z "$whelk__output" ] || printf '%s\n' "$whelk__output"
  case $whelk__flags in *e*) set -e ;; esac
  return "$whelk__status"
}

# A function takes the place of the tool, because the suite may have a PATH of its own.
whelk__inject() {
  case $whelk__fault in
    fails) eval "$whelk__tool() { return $whelk__failure; }" ;;
    prints-nothing) eval "$whelk__tool() { command $whelk__tool \"\$@\" >/dev/null; }" ;;
    hangs) timeout() { return 124; } ;;
    missing)
      eval "$whelk__tool() { return 127; }"
      command() {
        [ "$1 ${2-}" != "-v $whelk__tool" ] && (unset -f command && command "$@")
      }
      ;;
  esac
}
