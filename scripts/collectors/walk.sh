# shellcheck shell=dash
# Lists nodes or pods, and visits each of them, up to a limit.

# A name is checked because it becomes part of a path and of a command line.
_cozy_is_safe_name() {
  case $1 in
    [![:alnum:]]* | *[![:alnum:]._-]*) return 1 ;;
  esac
}

# _cozy_list WHAT TEMPLATE KUBECTL_ARG...: writes one line for each item to $_COZY_SCRATCH/list.
_cozy_list() {
  local what="$1" template="$2"
  shift 2
  _cozy_require kubectl || return 1
  _cozy_with_request_timeout _cozy_read "$_COZY_SCRATCH/list" kubectl "$@" \
    -o "jsonpath={range .items[*]}$template{\"\\n\"}{end}"
  if [ -n "$_COZY_PROBLEM" ]; then
    _cozy_mark_failed "failed to list $what: $_COZY_PROBLEM"
    _cozy_keep_stderr "$_COZY_DIR/COLLECTION-FAILED.txt"
    return 1
  fi
  _cozy_keep_stderr "$_COZY_DIR/READ-WARNINGS.txt"
  return 0
}

# _cozy_walk WHAT CAP VISIT TEMPLATE KUBECTL_ARG...: calls VISIT NAME DETAIL once for each distinct
# NAME, where TEMPLATE gives NAME or NAME|DETAIL. Returns 1 if there was none to visit.
_cozy_walk() {
  local what="$1" cap="$2" visit="$3" name detail seen=/ total=0
  shift 3
  _cozy_list "$what" "$@" || return 1
  while IFS='|' read -r name detail; do
    [ -n "$name" ] || continue
    if ! _cozy_is_safe_name "$name"; then
      _cozy_note "$_COZY_DIR/READ-WARNINGS.txt" "skipped '$name', which is not safe as a file name"
      continue
    fi
    case $seen in
      *"/$name/"*) continue ;;
    esac
    seen=$seen$name/
    total=$((total + 1))
    [ "$total" -gt "$cap" ] || "$visit" "$name" "$detail"
  done <"$_COZY_SCRATCH/list"

  if [ "$total" -eq 0 ]; then
    _cozy_mark_failed "the listing succeeded and named no $what"
    _cozy_keep_stderr "$_COZY_DIR/COLLECTION-FAILED.txt"
    return 1
  fi
  if [ "$total" -gt "$cap" ]; then
    _cozy_note "$_COZY_DIR/COLLECTION-TRUNCATED.txt" "stopped after $cap $what; $total in total"
  fi
}

# _cozy_walk_workers WHAT CAP VISIT TEMPLATE: like _cozy_walk, for the tenant's worker pods.
_cozy_walk_workers() {
  local what="$1 in namespace $COZY_DIAG_NAMESPACE"
  shift
  _cozy_walk "$what" "$@" -n "$COZY_DIAG_NAMESPACE" get pods -l "$COZY_DIAG_POD_SELECTOR"
}
