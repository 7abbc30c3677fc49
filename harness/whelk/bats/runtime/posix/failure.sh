# shellcheck shell=dash disable=SC2034
# The trap handlers, and the functions that translated code calls. whelk computes the call stack
# from the marks that its translation puts before each statement.
# Reports and -x therefore show only a statement's first line, and the warning WW02 ignores the
# functions that a teardown calls.

# $BATS__MARKS expands to the list of all marks when it is evaluated.
BATS__STEP=0 BATS__MARKS='' BATS__ENTRY='' BATS__ENTRY_STEP=0 BATS__VALUES_STEP=''

# Notes the function that the runtime is about to call, which is the outermost frame. It is empty
# for top-level code.
bats__enter() { BATS__ENTRY=$1 BATS__ENTRY_STEP=$BATS__STEP; }

# Restores $? after a mark.
bats__keep() { return "$1"; }

# bats__store_values STATUS LINE [NAME=VALUE]...: runs after a comparison that is false.
bats__store_values() {
  BATS__VALUES_STEP=$((BATS__STEP + $2)) BATS__V1=${3-} BATS__V2=${4-} BATS__V3=${5-}
  BATS__V4=${6-} BATS__V5=${7-} BATS__V6=${8-} BATS__V7=${9-} BATS__V8=${10-}
  return "$1"
}

# bats__send_stack KIND STATUS
bats__send_stack() {
  if [ -n "$BATS__VALUES_STEP" ] && [ -n "${BATS__SHOW_VALUES-}" ]; then
    bats__builtin printf '%.1000s\0' 9 values "$BATS__V1" "$BATS__V2" "$BATS__V3" "$BATS__V4" \
      "$BATS__V5" "$BATS__V6" "$BATS__V7" "$BATS__V8" >>"$BATS__CHANNEL"
  fi
  eval "set -- \"\$@\" \"$BATS__MARKS\""
  bats__send marks "$@" "${BATS_ERROR_SUFFIX-}" "$BATS__ENTRY" "$BATS__ENTRY_STEP" "$BATS__VALUES_STEP"
}

# bats__warn CODE MESSAGE
bats__warn() {
  bats__send warning "$1: $2"
  bats__send_stack warning 0
}

# bats__report_unenforced STATUS LINE KIND: runs after a false check that errexit does not enforce.
bats__report_unenforced() {
  case $- in *e*) bats__send unenforced "$2" "$3" ;; esac
  return "$1"
}

# bats__report_ignored STATUS: runs after a statement of a teardown that failed.
bats__report_ignored() {
  [ -z "$BATS_TEARDOWN_STARTED" ] || ! bats__in_main_shell || bats__send_stack error "$1"
  return "$1"
}

# bats__after_failure STATUS: runs once after any failure, before the teardown.
bats__after_failure() {
  BATS_ERROR_STATUS=$(($1 == 0 ? 1 : $1))
  bats__send_stack error "$1"
  bats__failure_hook "$BATS_ERROR_STATUS" >>"$BATS_OUT" 2>&1
}

bats__on_exit() {
  if [ -n "$BATS_TEARDOWN_STARTED" ]; then
    bats__send_stack error "$1"
    bats__run_exit_trap "$1"
  else
    [ -n "$BATS_TEST_COMPLETED" ] || bats__after_failure "$1"
    bats__finish "$1"
  fi
}

# bats__on_signal STATUS. The EXIT trap may be running a teardown, and would then not run again.
bats__on_signal() {
  BATS_TEST_COMPLETED=''
  [ -z "$BATS_TEARDOWN_STARTED" ] || bats__send_stack error "$1"
  exit "$1"
}

# Sets BATS__TIME_LIMIT to the seconds that the test has.
bats__arm_timeout() {
  case $BATS_TEST_TIMEOUT in
    *[!0-9]*)
      bats__builtin printf '%s\n' "BATS_TEST_TIMEOUT must be whole seconds, not '$BATS_TEST_TIMEOUT'" >>"$BATS_OUT"
      exit 1
      ;;
  esac
  BATS__TIME_LIMIT=$BATS_TEST_TIMEOUT
}

# bats__trace STATUS SCRIPT LINE TEXT: the marker for --trace and --live.
bats__trace() {
  case ${BATS__LIVE-}:$BATS__ENTRY in 1:?*) ! bats__in_main_shell || bats__send_live '$' "$4" ;; esac
  case ${BATS__TRACING-}:${BATS_TRACE_LEVEL:-0} in 1:[!0]*) bats__builtin printf '$ %s\n' "$4" >&4 ;; esac
  return "$1"
}
