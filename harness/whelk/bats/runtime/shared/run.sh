# shellcheck shell=dash disable=SC2034,SC2154
# run [!|-N] [--keep-empty-lines] [--separate-stderr] [--] COMMAND...
#
# The part of `run` that all shells share. Each runtime has its own bats__run_command, and declares
# the variables that start with bats_. A test may have replaced any builtin.

bats__refuse_run() {
  bats__builtin printf 'Usage error: %s\n' "$1" >&2
  return 1
}

bats__read_run_options() {
  local bats_word
  for bats_word; do
    case $bats_word in
      --) bats_taken=$((bats_taken + 1)) && break ;;
      '!') bats_expected=$bats_word ;;
      --keep-empty-lines) bats_keep=1 ;;
      --separate-stderr) bats_errors=1 ;;
      -[0-9]*[!0-9]*) bats__refuse_run "run: '-NNN' requires numeric NNN (got: ${bats_word#-})" || return ;;
      -[0-9]*)
        bats_expected=${bats_word#"${bats_word%%[1-9]*}"} # This removes the sign and leading zeros.
        case ${bats_expected:=0} in
          ? | ?? | 1?? | 2[0-4]? | 25[0-5]) ;;
          *) bats__refuse_run "run: '-NNN': NNN must be <= 255 (got: ${bats_word#-})" || return ;;
        esac
        ;;
      -*) bats__refuse_run "unknown flag '$bats_word'" || return ;;
      *) break ;;
    esac
    bats_taken=$((bats_taken + 1))
  done
  if bats__autoload shared/version bats__is_older "${BATS_GUARANTEED_MINIMUM_VERSION:-1.5.0}" 1.5.0; then
    bats__autoload failure bats__warn BW02 "Using flags on \`run\` requires at least BATS_VERSION=1.5.0. Use \`bats_require_minimum_version 1.5.0\` to fix this message."
  fi
}

# Sets $output and $status.
bats__capture_output() {
  case $bats_keep in
    '')
      output=$(bats__run_command "$@")
      status=$?
      ;;
    *)
      # The dot preserves trailing newlines. The subshell keeps an `exit` from skipping the dot.
      output=$(
        (bats__run_command "$@")
        bats_status=$?
        bats__builtin printf .
        bats__builtin exit "$bats_status"
      )
      status=$? output=${output%.}
      ;;
  esac
}

# Fails if $status is not the expected one.
bats__check_run() {
  case ${BATS__LIVE-}:${BATS__LIVE_COUNT:-0} in 1:[!0]*) bats__send_run_output ;; esac
  case $bats_expected:$status in
    '!:0') BATS_ERROR_SUFFIX=', expected nonzero exit code!' ;;
    '!':* | :* | "$status":*)
      case $bats_expected:$status in :127) bats__warn_not_found ;; esac
      case ${BATS_VERBOSE_RUN-} in ?*) bats__show_run ;; esac
      return 0
      ;;
    *) BATS_ERROR_SUFFIX=", expected exit code $bats_expected, got $status" ;;
  esac
  bats__show_run
  return 1
}

bats__warn_not_found() {
  local bats_shown="$BATS_RUN_COMMAND"
  # A longer message could be mixed with that of a background job.
  bats__builtin test "${#bats_shown}" -le 800 || bats_shown=$(bats__builtin printf %.800s... "$bats_shown")
  bats__autoload failure bats__warn BW01 "\`run\`'s command \`$bats_shown\` exited with code 127, indicating 'Command not found'. Use run's return code checks, e.g. \`run -127\`, to fix this message."
}

bats__show_run() {
  bats__builtin test -z "$output" || bats__builtin printf '%s\n' "$output"
  bats__builtin test -z "${stderr-}" || bats__builtin printf 'stderr:\n%s\n' "$stderr"
}
