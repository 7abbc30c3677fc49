# shellcheck shell=dash
# Collects the kernel log of each sandbox node.

cozy_capture_sandbox_dmesg() {
  _cozy_collect sandbox-dmesg _cozy_walk_sandbox_nodes _cozy_visit_sandbox_dmesg
}

_cozy_visit_sandbox_dmesg() {
  local file="$_COZY_DIR/$1.txt"
  _cozy_read_talos "$file" "this node's kernel log" "$2" dmesg || return
  _cozy_note_ending "$file"
}
