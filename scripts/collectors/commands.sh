# shellcheck shell=dash
# Runs outside commands so that none can hang the phase or take its input.

# _cozy_bounded COMMAND...
_cozy_bounded() {
  if command -v timeout >/dev/null; then
    set -- timeout -k "$COZY_DIAG_READ_GRACE" "$COZY_DIAG_READ_TIMEOUT" "$@"
  fi
  "$@" </dev/null
}

# _cozy_insist COMMAND...: for mkdir and rm, which are safe to repeat, and which must work even if
# `timeout` is broken so that the report can say so. The caller checks the effect.
_cozy_insist() {
  local status=0
  _cozy_bounded "$@" || status=$?
  case $status in
    0 | 124 | 137) ;;
    *) "$@" </dev/null ;;
  esac
}

# _cozy_explain STATUS: prints what a failed command's status means.
_cozy_explain() {
  case $1 in
    124) printf 'timed out, with %ss allowed' "$COZY_DIAG_READ_TIMEOUT" ;;
    137) printf 'was killed' ;;
    125 | 126 | 127) printf 'could not be started on the collecting machine' ;;
    *) printf 'failed' ;;
  esac
  printf ' (exit %s)' "$1"
}

# Prints the time in epoch seconds, or `?` if `date` does not give it.
_cozy_now() {
  local output
  # The dot preserves the newline, without which the number may have been cut short.
  output=$(_cozy_bounded date -u +%s && printf .) || :
  case ${output%[[:space:]].} in
    '' | *[!0-9]* | 0?* | ?????????????*) output='?' ;;
    "$output") output='?' ;;
  esac
  printf '%s' "${output%[[:space:]].}"
}
