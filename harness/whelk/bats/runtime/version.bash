# shellcheck shell=bash
# bats_require_minimum_version

# bats__is_older VERSION THAN
bats__is_older() {
  local -a bats_left bats_right
  local bats_part
  IFS=.- builtin read -r -a bats_left <<<"$1"
  IFS=.- builtin read -r -a bats_right <<<"$2"
  for bats_part in 0 1 2; do
    ((10#${bats_left[bats_part]} == 10#${bats_right[bats_part]})) || break
  done
  ((10#${bats_left[bats_part]} < 10#${bats_right[bats_part]}))
}

bats__require_version() {
  if [[ ! ${1-} =~ ^[0-9]+\.[0-9]+\.[0-9]+(-|$) ]]; then
    builtin echo "ERROR: version '${1-}' must be of format <major>.<minor>.<patch>!" >&2
    exit 1
  elif bats__is_older "$BATS_VERSION" "$1"; then
    builtin echo "BATS_VERSION=$BATS_VERSION does not meet required minimum $1"
    exit 1
  elif bats__is_older "$BATS_GUARANTEED_MINIMUM_VERSION" "$1"; then
    BATS_GUARANTEED_MINIMUM_VERSION=$1
  fi
}
