# shellcheck shell=dash
# Collects the kubelet's own CPU statistics from each node that runs a worker.

# cozy_capture_kubelet_summary N
cozy_capture_kubelet_summary() {
  _cozy_collect_sample kubelet-summary "${1-}" _cozy_walk_worker_nodes _cozy_visit_kubelet_summary
}

# Prints the last read's output without the newline that _cozy_read appended. If the disk was full,
# that newline is missing.
_cozy_print_answer() {
  local line separator=''
  while IFS= read -r line; do
    printf '%b%s' "$separator" "$line" || return 1
    separator='\n'
  done <"$_COZY_SCRATCH/stream"
  [ -z "$line" ] || printf '%b%s' "$separator" "$line"
}

_cozy_visit_kubelet_summary() {
  local file="$_COZY_DIR/$1.txt"
  _cozy_with_request_timeout _cozy_stamped_read "$_COZY_SCRATCH/stream" \
    kubectl get --raw "/api/v1/nodes/$1/proxy/stats/summary"
  if [ -n "$_COZY_GOT" ]; then
    _cozy_print_answer >"$_COZY_DIR/$1.json" ||
      _COZY_PROBLEM='the collecting machine could not store the answer'
  fi
  _cozy_note_outcome "$file" "this kubelet's summary"
  if _cozy_is_whole; then
    _cozy_note_pairing "$file"
  fi
  _cozy_note_ending "$file"
}
