# shellcheck shell=dash
# Gives kubectl a request timeout, except where that flag would stop it from reaching the cluster.

# _cozy_is_kubeconfig FILE: succeeds if FILE may name a cluster. `kubectl config` can leave files
# that name none.
_cozy_is_kubeconfig() {
  local line
  [ -f "$1" ] && [ -s "$1" ] || return 1
  while IFS= read -r line; do
    case $line in
      'current-context: ""' | 'clusters: null' | 'clusters: []') return 1 ;;
    esac
  done <"$1"
}

# Succeeds if kubectl will use the service account of the pod that it runs in.
_cozy_is_in_cluster() {
  local files="${KUBECONFIG:-${HOME-}/.kube/config}:"
  [ -n "${KUBERNETES_SERVICE_HOST-}" ] || return 1
  while [ -n "$files" ]; do
    ! _cozy_is_kubeconfig "${files%%:*}" || return 1
    files=${files#*:}
  done
}

# _cozy_with_request_timeout COMMAND...: adds the flag to a command that ends in a call of kubectl.
# The flag turns off kubectl's in-cluster configuration, and requests then go to localhost:8080.
_cozy_with_request_timeout() {
  _cozy_is_in_cluster || set -- "$@" "--request-timeout=${COZY_DIAG_READ_TIMEOUT}s"
  "$@"
}
