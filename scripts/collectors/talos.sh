# shellcheck shell=dash
# Reads from the Talos API of each sandbox node.

# _cozy_walk_sandbox_nodes VISIT: calls VISIT NODE ADDRESSES.
_cozy_walk_sandbox_nodes() {
  local _COZY_TALOSCONFIG="${TALOSCONFIG:-talosconfig}"
  _cozy_require talosctl || return 1
  # talosctl would create the missing file, and then fail with a less useful message.
  if [ ! -f "$_COZY_TALOSCONFIG" ]; then
    _cozy_mark_failed "no talosconfig at $_COZY_TALOSCONFIG on the collecting machine"
    return 1
  fi
  _cozy_walk nodes "$COZY_DIAG_MAX_NODES" "$1" \
    '{.metadata.name}{"|"}{.status.addresses[?(@.type=="InternalIP")].address}' get nodes
}

# _cozy_read_talos FILE SUBJECT ADDRESSES TALOSCTL_ARG...: fails if there is no address to dial.
_cozy_read_talos() {
  local file="$1" subject="$2" addresses="$3" address
  shift 3
  # jsonpath puts both addresses of a dual-stack node in one field.
  address=${addresses%% *}
  if [ -z "$address" ]; then
    _cozy_note "$file" "[$subject is unknown: the node has no InternalIP, so it was not asked]"
    return 1
  fi
  _cozy_stamped_read "$file" \
    talosctl --talosconfig "$_COZY_TALOSCONFIG" -e "$address" -n "$address" "$@"
  _cozy_note_outcome "$file" "$subject"
}
