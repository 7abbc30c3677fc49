# shellcheck shell=bash disable=SC2016
# bats_pipe [-N|--returned-status N] [--] COMMAND \| COMMAND...

bats__refuse_pipe() {
  builtin echo "Usage error: $1" >&2
  return 1
}

bats__run_pipe() {
  local bats_wanted=''
  while [[ ${1-} == -* ]]; do
    case $1 in
      --) shift && break ;;
      -[0-9]*) bats_wanted=${1#-} ;;
      --returned-status=*) bats_wanted=${1#*=} ;;
      --returned-status) bats_wanted=${2-} && shift ;;
      *) bats__refuse_pipe "unknown flag '$1'" || return ;;
    esac
    shift
  done

  # The pipeline refers to each word by its position, so that no word is ever read as code.
  local bats_code='' bats_commands=1 bats_at
  for ((bats_at = 1; bats_at <= $#; bats_at++)); do
    if [[ ${!bats_at} != '|' ]]; then
      bats_code+=" \"\${$bats_at}\""
    elif [[ -z $bats_code ]]; then
      bats__refuse_pipe 'Cannot have leading `\|`.' || return
    elif [[ $bats_code == *'|' ]]; then
      bats__refuse_pipe "Cannot have consecutive \`\\|\`. Found at argument position '$((bats_at - 1))'." || return
    else
      bats_code+=' |' bats_commands=$((bats_commands + 1))
    fi
  done
  if [[ $bats_code == *'|' ]]; then
    bats__refuse_pipe 'Cannot have trailing `\|`.' || return
  elif ((bats_commands == 1)); then
    bats__refuse_pipe 'No `\|`s found. Is this an error?' || return
  elif [[ ! ${bats_wanted:-0} =~ ^-?[0-9]+$ ]] || ((bats_wanted >= bats_commands || -bats_wanted > bats_commands)); then
    bats__refuse_pipe "Too large of -N argument (or --returned-status) given. Argument value: '$bats_wanted'." || return
  fi

  local -a bats_statuses
  eval "$bats_code"'; bats_statuses=("${PIPESTATUS[@]}")'
  [[ -z $bats_wanted ]] || return "${bats_statuses[bats_wanted]}"
  for ((bats_at = bats_commands - 1; bats_at > 0; bats_at--)); do
    ((bats_statuses[bats_at] == 0)) || break
  done
  return "${bats_statuses[bats_at]}"
}
