# shellcheck shell=dash
# Reads from one node or pod, and writes the notes that say whether the result can be trusted.

# _cozy_read FILE COMMAND...: runs one bounded read. The output goes to a file, because a grandchild
# process that outlives the timeout would keep a pipe open. Sets:
#   _COZY_STATUS   the command's status
#   _COZY_GOT      not empty if there is data
#   _COZY_PROBLEM  why the data is missing or partial; empty after a read that went well
_cozy_read() {
  local file="$1"
  shift
  _COZY_GOT='' _COZY_PROBLEM=''
  _cozy_bounded "$@" >|"$file" 2>|"$_COZY_SCRATCH/stderr"
  _COZY_STATUS=$?
  [ "$_COZY_STATUS" -eq 0 ] || _COZY_PROBLEM="the read $(_cozy_explain "$_COZY_STATUS")"
  [ ! -s "$file" ] || _COZY_GOT=yes
  # The newline ends a truncated line, and writing it also detects a full disk.
  printf '\n' >>"$file" || _COZY_PROBLEM='the collecting machine could not store the answer'
}

# _cozy_stamped_read FILE COMMAND...: like _cozy_read, and also sets the times _COZY_FROM and
# _COZY_TO.
_cozy_stamped_read() {
  _COZY_FROM=$(_cozy_now)
  _cozy_read "$@"
  _COZY_TO=$(_cozy_now)
}

# Succeeds if the last read returned data and was complete.
_cozy_is_whole() {
  [ -n "$_COZY_GOT" ] && [ -z "$_COZY_PROBLEM" ]
}

# _cozy_note_outcome FILE SUBJECT [WHY_EMPTY]: saves the last read's stderr beside FILE, and notes
# in FILE what is missing and why.
_cozy_note_outcome() {
  local stem="${1%.*}" see=''
  if [ "$_COZY_STATUS" -eq 0 ]; then
    _cozy_keep_stderr "$stem.READ-WARNINGS.txt"
  elif _cozy_keep_stderr "$stem.read-error.log"; then
    see="; see ${stem##*/}.read-error.log"
  fi

  if [ -n "$_COZY_GOT" ]; then
    [ -z "$_COZY_PROBLEM" ] || _cozy_note "$1" "[$2 is incomplete: $_COZY_PROBLEM$see]"
  elif [ -n "$_COZY_PROBLEM" ]; then
    _cozy_note "$1" "[$2 is unknown, as it was not read: $_COZY_PROBLEM$see]"
  else
    _cozy_note "$1" "[$2 is unknown: ${3:-the read succeeded and returned nothing}]"
  fi
}

# _cozy_note_pairing FILE: notes how to compute a rate from a complete reading.
_cozy_note_pairing() {
  _cozy_note "$1" "[these counters were sampled inside the bracket below; for a rate, subtract\
 sample 1 from its sibling in sample 2 and divide by the time between them]"
}

# _cozy_note_ending FILE: writes the closing lines of a capture.
_cozy_note_ending() {
  case $_COZY_FROM$_COZY_TO in
    *'?'*) _cozy_note "$1" '[the clock of the collecting machine could not be read]' ;;
  esac
  _cozy_note "$1" "[read attempted from $_COZY_FROM to $_COZY_TO epoch seconds]"
  _cozy_note "$1" "[capture exit code: $_COZY_STATUS]"
}
