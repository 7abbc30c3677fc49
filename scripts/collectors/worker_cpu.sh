# shellcheck shell=dash
# Collects how much CPU each worker used, and how often it was throttled.

# cozy_capture_tenant_worker_cpu_throttle N
cozy_capture_tenant_worker_cpu_throttle() {
  _cozy_collect_sample tenant-cpu-throttle "${1-}" _cozy_walk_worker_nodes _cozy_visit_worker_cpu
}

_cozy_visit_worker_cpu() {
  local file="$_COZY_DIR/$1.txt" families
  families='container_cpu_usage_seconds_total'
  families="$families|container_cpu_cfs_(periods|throttled_periods|throttled_seconds)_total"
  families="$families|container_spec_cpu_(period|quota)"
  _cozy_read_cadvisor "$1" "$file" "the workers' CPU use" "$families"
  if _cozy_is_whole; then
    case $_COZY_FAMILIES in
      *' container_spec_cpu_quota '*) ;;
      *) _cozy_note "$file" '[these workers are uncapped: none has a CPU quota]' ;;
    esac
    _cozy_note_pairing "$file"
  fi
  _cozy_note_ending "$file"
}
