# shellcheck shell=dash
# Collects how much traffic each worker sent, received and lost.

cozy_capture_tenant_worker_network_counters() {
  _cozy_collect tenant-network-counters _cozy_walk_worker_nodes _cozy_visit_worker_network
}

_cozy_visit_worker_network() {
  local file="$_COZY_DIR/$1.txt"
  _cozy_read_cadvisor "$1" "$file" "the workers' traffic" \
    'container_network_(receive|transmit)_(bytes|packets|packets_dropped|errors)_total'
  if [ -n "$_COZY_GOT" ]; then
    _cozy_note "$file" '[these values are cumulative since each pod started, and are not rates]'
  fi
  _cozy_note_ending "$file"
}
