# shellcheck shell=dash
# Collects each sandbox node's CPU time counters, including the time stolen by its host.

# cozy_capture_sandbox_node_cpu_time N
cozy_capture_sandbox_node_cpu_time() {
  _cozy_collect_sample sandbox-host-cpu-time "${1-}" \
    _cozy_walk_sandbox_nodes _cozy_visit_sandbox_cpu
}

_cozy_visit_sandbox_cpu() {
  local file="$_COZY_DIR/$1.txt"
  _cozy_read_talos "$file" "this node's CPU time" "$2" read /proc/stat || return
  if _cozy_is_whole; then
    _cozy_note "$file" "[columns, in USER_HZ ticks:\
 user nice system idle iowait irq softirq steal guest guest_nice]"
    _cozy_note "$file" '[steal is the eighth and guest the ninth; guest is already inside user]'
    _cozy_note_pairing "$file"
  fi
  _cozy_note_ending "$file"
}
