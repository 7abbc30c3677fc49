# shellcheck shell=dash
# The settings and their defaults. Callers may set them after sourcing, so each is checked on use.

COZY_DIAG_READ_TIMEOUT_DEFAULT=20
COZY_DIAG_READ_GRACE_DEFAULT=5
COZY_DIAG_RATE_INTERVAL_DEFAULT=12
COZY_DIAG_PHASE_BUDGET_DEFAULT=420
COZY_DIAG_MAX_NODES_DEFAULT=3
COZY_DIAG_KUBELET_SUMMARY_DEFAULT=0
COZY_DIAG_NAMESPACE_DEFAULT=tenant-test
COZY_DIAG_POD_SELECTOR_DEFAULT=kubevirt.io=virt-launcher
COZY_DIAG_POD_PREFIX_DEFAULT=virt-launcher-

: "${COZY_DIAG_READ_TIMEOUT=$COZY_DIAG_READ_TIMEOUT_DEFAULT}"
: "${COZY_DIAG_READ_GRACE=$COZY_DIAG_READ_GRACE_DEFAULT}"
: "${COZY_DIAG_RATE_INTERVAL=$COZY_DIAG_RATE_INTERVAL_DEFAULT}"
: "${COZY_DIAG_PHASE_BUDGET=$COZY_DIAG_PHASE_BUDGET_DEFAULT}"
: "${COZY_DIAG_MAX_NODES=$COZY_DIAG_MAX_NODES_DEFAULT}"
: "${COZY_DIAG_KUBELET_SUMMARY=$COZY_DIAG_KUBELET_SUMMARY_DEFAULT}"
: "${COZY_DIAG_NAMESPACE=$COZY_DIAG_NAMESPACE_DEFAULT}"
: "${COZY_DIAG_POD_SELECTOR=$COZY_DIAG_POD_SELECTOR_DEFAULT}"
: "${COZY_DIAG_POD_PREFIX=$COZY_DIAG_POD_PREFIX_DEFAULT}"

# Rejects a leading zero, which arithmetic reads as octal, and a number long enough to overflow.
_cozy_is_number() {
  case $1 in
    '' | *[!0-9]* | 0?* | ??????????*) return 1 ;;
  esac
}

_cozy_is_positive() {
  _cozy_is_number "$1" && [ "$1" != 0 ]
}

# The namespace is used in a regular expression, so only characters that are not special are
# allowed.
_cozy_is_label() {
  case $1 in
    '' | *[![:alnum:]-]*) return 1 ;;
  esac
}

_cozy_is_switch() {
  [ "$1" = 0 ] || [ "$1" = 1 ]
}

_cozy_is_text() {
  [ -n "$1" ]
}

# _cozy_check VARIABLE TEST WANTED: gives VARIABLE its default if it is unset or fails TEST.
_cozy_check() {
  local default='' value=''
  eval "default=\$${1}_DEFAULT"
  eval "value=\${$1-\$default}"
  if ! "$2" "$value"; then
    _cozy_warn "ignoring $1='$value', which must be $3; using $default"
    value=$default
  fi
  eval "$1=\$value"
}

_cozy_check_number() {
  _cozy_check "$1" _cozy_is_number 'up to 9 digits, with no unit and no leading zero'
}

_cozy_check_positive() {
  _cozy_check "$1" _cozy_is_positive 'above zero, up to 9 digits, with no unit and no leading zero'
}

_cozy_check_bounds() {
  _cozy_check_positive COZY_DIAG_READ_TIMEOUT
  _cozy_check_number COZY_DIAG_READ_GRACE
}

_cozy_check_targets() {
  _cozy_check_positive COZY_DIAG_MAX_NODES
  _cozy_check COZY_DIAG_NAMESPACE _cozy_is_label 'letters, digits and hyphens'
  _cozy_check COZY_DIAG_POD_SELECTOR _cozy_is_text 'a label selector'
  _cozy_check COZY_DIAG_POD_PREFIX _cozy_is_text 'the start of a pod name'
}
