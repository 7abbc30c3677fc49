# shellcheck shell=dash
# bats_require_minimum_version

# bats__is_older VERSION THAN
bats__is_older() {
  local bats_left="${1%%-*}." bats_right="${2%%-*}."
  while bats__builtin test "${bats_left%%.*}" -eq "${bats_right%%.*}"; do
    bats_left=${bats_left#*.} bats_right=${bats_right#*.}
    case $bats_left in '') return 1 ;; esac
  done
  bats__builtin test "${bats_left%%.*}" -lt "${bats_right%%.*}"
}

bats__is_version() {
  case ${1%%-*} in
    *[!0-9.]* | .* | *. | *..* | *.*.*.*) return 1 ;;
    *.*.*) return 0 ;;
    *) return 1 ;;
  esac
}

bats__require_version() {
  if ! bats__is_version "${1-}"; then
    bats__builtin printf '%s\n' "ERROR: version '${1-}' must be of format <major>.<minor>.<patch>!" >&2
    exit 1
  elif bats__is_older "$BATS_VERSION" "$1"; then
    bats__builtin printf '%s\n' "BATS_VERSION=$BATS_VERSION does not meet required minimum $1"
    exit 1
  elif bats__is_older "$BATS_GUARANTEED_MINIMUM_VERSION" "$1"; then
    BATS_GUARANTEED_MINIMUM_VERSION=$1
  fi
}
