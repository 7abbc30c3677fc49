# shellcheck shell=dash
# Collects what each worker guest printed on its serial console.

cozy_capture_tenant_serial_console() {
  _cozy_collect tenant-serial-console \
    _cozy_walk_workers 'worker pods' 6 _cozy_visit_serial_console '{.metadata.name}'
}

_cozy_visit_serial_console() {
  local file="$_COZY_DIR/$1.log"
  _cozy_with_request_timeout _cozy_stamped_read "$file" \
    kubectl -n "$COZY_DIAG_NAMESPACE" logs "$1" -c guest-console-log --limit-bytes=1048576
  _cozy_note_outcome "$file" "this guest's console"
  _cozy_note_ending "$file"
}
