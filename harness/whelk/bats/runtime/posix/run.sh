# shellcheck shell=dash disable=SC2034,SC2154
# The part of `run` that is specific to POSIX shells. They have no arrays, so $lines and
# $stderr_lines are only the first line, as they are in bash without an index.

run() {
  local bats_expected='' bats_keep='' bats_errors='' bats_taken=0 bats_flags="$-" bats_file=''
  case ${1-} in
    -* | '!')
      bats__read_run_options "$@" || return 1
      shift "$bats_taken"
      [ -z "$bats_errors" ] || bats__name_scratch_file
      ;;
  esac

  set +e
  bats__is_this_shell /bin/sh || bats__report_sh_script "$@"
  bats__capture_output "$@"
  bats__set_first_line lines "$output"
  if [ -n "$bats_errors" ]; then bats__read_stderr; else unset stderr stderr_lines; fi
  BATS_RUN_COMMAND=$*
  case $bats_flags in *e*) set -e ;; esac
  bats__check_run
}

bats__is_this_shell() { bats__builtin test "/proc/$$/exe" -ef "$1"; }

# Tells whelk if the command is a script of the project that the system's sh will run.
bats__report_sh_script() {
  local bats_script="${1-}" bats_line=''
  case $bats_script in
    sh | /bin/sh) bats_script=${2-} bats_line='#!/bin/sh' ;;
    */*) ;;
    *) bats_script=$(bats__builtin command -v -- "$bats_script") ;;
  esac
  case $bats_line:$bats_script in
    *:/bin/* | *:/usr/bin/* | *:/usr/local/bin/* | *:"$BATS_RUN_TMPDIR"/*) return ;;
    :*/*) bats__builtin test -f "$bats_script" && bats__builtin read -r bats_line <"$bats_script" ;;
    *) bats__builtin test -f "$bats_script" ;;
  esac 2>/dev/null || return
  case "$bats_line " in '#!'*[/\ ]'sh '*) bats__send sh_script "$bats_script" ;; esac
}

bats__run_command() {
  [ -z "${BATS_RUN_ERREXIT-}" ] || set -e
  if [ -n "$bats_errors" ]; then
    "$@" 2>>"$bats_file"
  else
    "$@" 2>&1
  fi
}

# As under bats, $stderr has no white space at either end.
bats__read_stderr() {
  stderr=$(bats__builtin command -p cat "$bats_file")
  while :; do
    case $stderr in
      [[:space:]]*) stderr=${stderr#?} ;;
      *[[:space:]]) stderr=${stderr%?} ;;
      *) break ;;
    esac
  done
  bats__set_first_line stderr_lines "$stderr"
}

# bats__set_first_line VARIABLE TEXT. Removing a suffix would take quadratic time in a long line.
bats__set_first_line() {
  local IFS="$BATS__NEWLINE" bats_variable="$1" bats_options="$-"
  if [ -n "$bats_keep" ] && [ -z "${2##"$BATS__NEWLINE"*}" ]; then set -- "$1" ''; fi
  set -f
  # shellcheck disable=SC2086
  set -- $2
  case $bats_options in *f*) ;; *) set +f ;; esac
  eval "$bats_variable=\${1-}"
}
