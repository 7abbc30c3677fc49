# shellcheck shell=dash
# The diagnostics phase: its time budget, and the order in which evidence is collected.
#
# With the defaults, the reads ahead of the console take at most 225 s, so the console always starts
# before the deadline of 420 s. The CPU pair takes at most 412 s, or 612 s with summaries. With
# Cozystack's 390 s snapshot, this fits the 1,500 s that its job has left.

# Sets the deadline, COZY_DIAG_PHASE_BUDGET seconds from now.
cozy_diag_phase_start() {
  local now
  _cozy_check_bounds
  _cozy_check_number COZY_DIAG_PHASE_BUDGET
  command -v timeout >/dev/null || _cozy_warn 'timeout is not on PATH, so reads run UNBOUNDED'
  now=$(_cozy_now)
  if [ "$now" = '?' ]; then
    _COZY_DEADLINE=''
    _cozy_warn 'date failed on the collecting machine, so the phase has no deadline'
  else
    _COZY_DEADLINE=$((now + COZY_DIAG_PHASE_BUDGET))
  fi
}

# cozy_diag_phase_has_time LABEL: succeeds if a collector may start, or if the time is unknown.
cozy_diag_phase_has_time() {
  local now
  _cozy_check_bounds
  [ -n "${_COZY_DEADLINE-}" ] || return 0
  now=$(_cozy_now)
  if [ "$now" != '?' ] && [ "$now" -ge "$_COZY_DEADLINE" ]; then
    _cozy_check_number COZY_DIAG_PHASE_BUDGET
    _cozy_warn "$1: not collected, as the phase has spent its ${COZY_DIAG_PHASE_BUDGET}s budget"
    return 1
  fi
}

# _cozy_begin LABEL: checks the deadline, and prints a heading in the log.
_cozy_begin() {
  cozy_diag_phase_has_time "$1" || return 1
  printf '=== %s ===\n' "$1" || :
}

# cozy_diag_read LABEL COMMAND...: runs one bounded read into the log, if time remains. Returns 0.
cozy_diag_read() {
  local label="$1"
  shift
  _cozy_begin "$label" || return 0
  _cozy_bounded "$@" ||
    _cozy_warn "$label: the read $(_cozy_explain "$?"); what it did not print is unknown"
}

# _cozy_read_sandbox LABEL KUBECTL_ARG...
_cozy_read_sandbox() {
  local label="$1"
  shift
  _cozy_with_request_timeout cozy_diag_read "$label" kubectl "$@"
}

# _cozy_read_state NAME: reads the cluster's state. The reads are few, so that even at their slowest
# they leave time for the console.
_cozy_read_state() {
  local kubeconfig="tenantkubeconfig-$1" limit="--request-timeout=${COZY_DIAG_READ_TIMEOUT}s"
  if [ -f "$kubeconfig" ]; then
    cozy_diag_read 'tenant nodes' kubectl --kubeconfig "$kubeconfig" describe nodes "$limit"
  fi
  _cozy_read_sandbox 'sandbox nodes' get nodes -o wide
  set -- -n "$COZY_DIAG_NAMESPACE"
  _cozy_read_sandbox 'worker pods' "$@" get pods -l "$COZY_DIAG_POD_SELECTOR" -o wide
  _cozy_read_sandbox 'worker pod detail' "$@" describe pods -l "$COZY_DIAG_POD_SELECTOR"
  _cozy_read_sandbox 'events' "$@" get events --sort-by=.lastTimestamp
}

# Waits for the measurement interval, because a rate needs time between its two readings.
_cozy_wait_interval() {
  local bound=$((COZY_DIAG_RATE_INTERVAL + COZY_DIAG_READ_TIMEOUT))
  if command -v sleep >/dev/null; then
    local COZY_DIAG_READ_TIMEOUT="$bound"
    _cozy_bounded sleep "$COZY_DIAG_RATE_INTERVAL" ||
      _cozy_warn "sleep $(_cozy_explain "$?"), so the readings may be back to back"
  else
    _cozy_warn 'sleep is not on PATH, so the readings are taken back to back'
  fi
}

# _cozy_read_cpu N: takes reading N of the pair.
_cozy_read_cpu() {
  local sample="$1"
  cozy_capture_tenant_worker_cpu_throttle "$sample"
  cozy_capture_sandbox_node_cpu_time "$sample"
  [ "$COZY_DIAG_KUBELET_SUMMARY" = 0 ] || cozy_capture_kubelet_summary "$sample"
}

# The deadline is checked only once for the whole pair, because a single reading gives no rate.
_cozy_read_cpu_pair() {
  _cozy_check_positive COZY_DIAG_RATE_INTERVAL
  _cozy_check COZY_DIAG_KUBELET_SUMMARY _cozy_is_switch '0 or 1'
  _cozy_read_cpu 1
  _cozy_wait_interval
  _cozy_read_cpu 2
}

_cozy_run_phase() {
  _cozy_check_targets
  cozy_diag_phase_start
  _cozy_read_state "$1"
  _cozy_begin 'worker network counters' && cozy_capture_tenant_worker_network_counters
  _cozy_begin 'worker serial console' && cozy_capture_tenant_serial_console
  _cozy_begin 'worker and sandbox CPU time' && _cozy_read_cpu_pair
  _cozy_begin 'sandbox dmesg' && cozy_capture_sandbox_dmesg
}

# cozy_report_node_join_failure NAME: collects everything, the cheapest and most decisive first.
# Returns 0 whatever fails, so that the caller's own failure is the one that is reported.
cozy_report_node_join_failure() {
  _cozy_run_phase "${1-}" || :
}
