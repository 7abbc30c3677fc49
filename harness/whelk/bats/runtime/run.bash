# shellcheck shell=bash disable=SC2034,SC2154
# The part of `run` that is specific to bash. The command can see these functions' locals, so each
# has a prefix.

# shellcheck source=shared/run.sh
builtin source "$BATS__RUNTIME/shared/run.sh"

bats__run() {
  local bats_expected='' bats_keep='' bats_errors='' bats_flags=$-
  if [[ ${1-} == -* || ${1-} == '!' ]]; then
    local bats_taken=0
    bats__read_run_options "$@" || return 1
    builtin shift "$bats_taken"
    [[ -z $bats_errors ]] || { bats_errors=$BATS__CHANNEL.stderr-$BASHPID && builtin : >|"$bats_errors"; }
  fi

  builtin set +eET
  bats__capture "$@"
  BATS_RUN_COMMAND=$*
  [[ $bats_flags != *[eET]* ]] || builtin set "-${bats_flags//[^eET]/}"
  bats__check_run
}

# This is a separate function because bash suspends the ERR and DEBUG traps in it, including the
# test's own.
bats__capture() {
  bats__capture_output "$@"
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
