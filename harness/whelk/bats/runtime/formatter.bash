# shellcheck shell=bash disable=SC2034
# Formatter programs written for bats source this file by this path. It reads the extended TAP
# stream on standard input, and calls their bats_tap_stream_* functions.

# bats__dispatch_result LINE: sets `scope`.
bats__dispatch_result() {
  local verdict=ok rest=${1#ok } reason
  [[ $1 == ok* ]] || verdict=not_ok rest=${1#not ok }
  local number=${rest%% *} title=${rest#* }
  if [[ $verdict == ok && $title =~ ^(.*)' # skip'( (.*))?$ ]]; then
    verdict=skipped title=${BASH_REMATCH[1]} reason=${BASH_REMATCH[3]}
  elif [[ $title =~ ^(.*)' # timeout after '([0-9]+)s$ ]]; then
    local BATS_FORMATTER_TEST_TIMEOUT=${BASH_REMATCH[2]}
    title=${BASH_REMATCH[1]}
  fi
  if [[ $title =~ ^(.*)' in '([0-9]+)ms$ ]]; then
    local BATS_FORMATTER_TEST_DURATION=${BASH_REMATCH[2]}
    title=${BASH_REMATCH[1]}
  fi
  scope=$verdict
  "bats_tap_stream_$verdict" "$number" "$title" ${reason+"$reason"}
}

bats_parse_internal_extended_tap() {
  local line scope=plan
  while IFS= read -r line; do
    if [[ $scope == plan && $line =~ ^1\.\.([0-9]+)$ ]]; then
      bats_tap_stream_plan "${BASH_REMATCH[1]}"
    elif [[ $line =~ ^(not )?ok\ [0-9]+\  ]]; then
      bats__dispatch_result "$line"
    elif [[ $line =~ ^begin\ ([0-9]+)\ (.*) ]]; then
      scope=begin
      bats_tap_stream_begin "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
    elif [[ $line == 'suite '* ]]; then
      scope=suite
      bats_tap_stream_suite "${line#suite }"
    elif [[ $line == '#' || $line == '# '* ]]; then
      bats_tap_stream_comment "${line:2}" "$scope"
    else
      bats_tap_stream_unknown "$line" "$scope"
    fi
  done
}
