# shellcheck shell=dash disable=SC2016
# bats_pipe [-N|--returned-status N] [--] COMMAND \| COMMAND...
#
# Each runtime has its own bats__run_pipeline, which evaluates $bats_code with the given arguments,
# and sets $bats_statuses to the status of each command, followed by a space.

bats__refuse_pipe() {
  bats__builtin printf 'Usage error: %s\n' "$1" >&2
  return 1
}

bats__run_pipe() {
  local bats_wanted='' bats_code='' bats_commands=1 bats_statuses=''
  while :; do
    case ${1-} in
      --) shift && break ;;
      -[0-9]*) bats_wanted=${1#-} ;;
      --returned-status=*) bats_wanted=${1#*=} ;;
      --returned-status) bats_wanted=${2-} && shift ;;
      -*) bats__refuse_pipe "unknown flag '$1'" || return ;;
      *) break ;;
    esac
    [ "$#" -eq 0 ] || shift
  done
  bats__build_pipeline "$@" || return
  if ! { [ "${bats_wanted:-0}" -lt "$bats_commands" ] && [ "${bats_wanted:-0}" -ge "-$bats_commands" ]; } 2>/dev/null; then
    bats__refuse_pipe "Too large of -N argument (or --returned-status) given. Argument value: '$bats_wanted'." || return
  fi
  bats__run_pipeline "$@"

  # By default the status is that of the last command that failed.
  local bats_at=0 bats_status=0
  while [ -n "$bats_statuses" ]; do
    if [ -z "$bats_wanted" ]; then
      [ "${bats_statuses%% *}" -eq 0 ] || bats_status=${bats_statuses%% *}
    elif [ "$bats_wanted" -eq "$bats_at" ] || [ "$bats_wanted" -eq "$((bats_at - bats_commands))" ]; then
      bats_status=${bats_statuses%% *}
    fi
    bats_statuses=${bats_statuses#* } bats_at=$((bats_at + 1))
  done
  return "$bats_status"
}

# The pipeline refers to each word by its position, so that no word is ever read as code.
bats__build_pipeline() {
  local bats_at=0 bats_word
  for bats_word; do
    bats_at=$((bats_at + 1))
    if [ "$bats_word" != '|' ]; then
      bats_code="$bats_code \"\${$bats_at}\""
    elif [ -z "$bats_code" ]; then
      bats__refuse_pipe 'Cannot have leading `\|`.' || return
    elif [ "${bats_code%|}" != "$bats_code" ]; then
      bats__refuse_pipe "Cannot have consecutive \`\\|\`. Found at argument position '$((bats_at - 1))'." || return
    else
      bats_code="$bats_code |" bats_commands=$((bats_commands + 1))
    fi
  done
  if [ "${bats_code%|}" != "$bats_code" ]; then
    bats__refuse_pipe 'Cannot have trailing `\|`.'
  elif [ "$bats_commands" -eq 1 ]; then
    bats__refuse_pipe 'No `\|`s found. Is this an error?'
  fi
}
