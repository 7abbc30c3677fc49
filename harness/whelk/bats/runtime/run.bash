# shellcheck shell=bash disable=SC2034
# run [!|-N] [--keep-empty-lines] [--separate-stderr] [--] COMMAND...
#
# The command can see this function's locals, so each has a prefix.

bats__run() {
  local bats_expected='' bats_keep='' bats_errors='' bats_flags=$-
  if [[ ${1-} == -* || ${1-} == '!' ]]; then
    local bats_taken=0
    bats__read_run_options "$@" || return 1
    builtin shift "$bats_taken"
  fi

  builtin set +eET
  bats__capture "$@"
  BATS_RUN_COMMAND=$*
  [[ $bats_flags != *[eET]* ]] || builtin set "-${bats_flags//[^eET]/}"

  if [[ $bats_expected == '!' && $status == 0 ]]; then
    BATS_ERROR_SUFFIX=', expected nonzero exit code!'
  elif [[ $bats_expected == [0-9]* && $status != "$bats_expected" ]]; then
    BATS_ERROR_SUFFIX=", expected exit code $bats_expected, got $status"
  else
    if [[ $status == 127 && -z $bats_expected ]]; then
      local bats_shown=$BATS_RUN_COMMAND
      ((${#bats_shown} <= 800)) || bats_shown=${bats_shown:0:800}... # See bats__send_whole.
      bats__autoload failure bats__warn BW01 "\`run\`'s command \`$bats_shown\` exited with code 127, indicating 'Command not found'. Use run's return code checks, e.g. \`run -127\`, to fix this message."
    fi
    [[ -z ${BATS_VERBOSE_RUN-} ]] || bats__show_run
    return 0
  fi
  bats__show_run
  return 1
}

# This is a separate function because bash suspends the ERR and DEBUG traps in it, including the
# test's own.
bats__capture() {
  if [[ -z $bats_keep ]]; then
    output=$(bats__run_command "$@")
    status=$?
  else
    # The dot preserves trailing newlines. The subshell keeps an `exit` from skipping the dot.
    output=$(
      (bats__run_command "$@")
      bats_status=$?
      builtin printf .
      builtin exit "$bats_status"
    )
    status=$? output=${output%.}
  fi
  bats__split lines "$output"
  if [[ -n $bats_errors ]]; then
    builtin read -r -d '' stderr <"$bats_errors"
    bats__split stderr_lines "$stderr"
  else
    builtin unset stderr stderr_lines
  fi
  return 0
}

bats__run_command() {
  # whelk's `exit` function would hide the arguments of shell code from its own EXIT trap. A test's
  # mock of `exit` is kept.
  if [[ ${1-} == @(.|source|eval) ]] || builtin declare -F -- "${1-}" >/dev/null; then
    [[ $(builtin declare -f exit) != *bats__leave* ]] || builtin unset -f exit
  fi
  [[ -z ${BATS_RUN_ERREXIT-} ]] || builtin set -e
  if [[ -n $bats_errors ]]; then
    "$@" 2>>"$bats_errors"
  else
    "$@" 2>&1
  fi
}

bats__read_run_options() {
  while [[ ${1-} == -* || ${1-} == '!' ]]; do
    bats_taken=$((bats_taken + 1))
    case $1 in
      --) break ;;
      '!') bats_expected=$1 ;;
      --keep-empty-lines) bats_keep=1 ;;
      --separate-stderr)
        bats_errors=$BATS__CHANNEL.stderr-$BASHPID
        builtin : >|"$bats_errors"
        ;;
      -[0-9]*)
        bats_expected=${1#-}
        if [[ $bats_expected == *[!0-9]* ]]; then
          builtin echo "Usage error: run: '-NNN' requires numeric NNN (got: $bats_expected)" >&2
          return 1
        elif ((10#$bats_expected > 255)); then
          builtin echo "Usage error: run: '-NNN': NNN must be <= 255 (got: $bats_expected)" >&2
          return 1
        fi
        bats_expected=$((10#$bats_expected))
        ;;
      *)
        builtin echo "Usage error: unknown flag '$1'" >&2
        return 1
        ;;
    esac
    builtin shift
  done
  if bats__autoload version bats__is_older "${BATS_GUARANTEED_MINIMUM_VERSION:-1.5.0}" 1.5.0; then
    bats__autoload failure bats__warn BW02 "Using flags on \`run\` requires at least BATS_VERSION=1.5.0. Use \`bats_require_minimum_version 1.5.0\` to fix this message."
  fi
}

# bats__split ARRAY TEXT
bats__split() {
  if [[ -z $2 ]]; then
    builtin eval "$1=()"
  elif [[ -n $bats_keep ]]; then
    builtin mapfile -t "$1" <<<"${2%$'\n'}"
  else
    IFS=$'\n' builtin read -r -d '' -a "$1" <<<"$2"
  fi
}

bats__show_run() {
  [[ -z $output ]] || builtin printf '%s\n' "$output"
  [[ -z ${stderr-} ]] || builtin printf 'stderr:\n%s\n' "$stderr"
}
