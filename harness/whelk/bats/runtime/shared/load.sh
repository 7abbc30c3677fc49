# shellcheck shell=dash
# load, bats_load_library and their safe forms. Each runtime has its own bats__source_file.

bats__refuse_load() {
  bats__builtin printf '%s\n' "$1" >&2
  return 1
}

# Errexit is off while a helper loads.
bats__load_file() {
  bats__source_file "$1" || bats__refuse_load "Error while sourcing library loader at '$1'"
}

# bats__find_file DIRECTORIES NAME [OTHER_NAME]: sets the caller's bats_path to the first match.
bats__find_file() {
  local bats_rest="$1:" bats_directory
  while [ -n "$bats_rest" ]; do
    bats_directory=${bats_rest%%:*} bats_rest=${bats_rest#*:}
    for bats_path in "$bats_directory/$2" "$bats_directory/${3-$2}"; do
      [ ! -f "$bats_path" ] || return 0
    done
  done
  return 1
}

bats__load_helper() {
  local bats_stem="${1:?load needs the name of a file}" bats_path
  case $bats_stem in /*) ;; *) bats_stem=$BATS_TEST_DIRNAME/$bats_stem ;; esac
  if [ -f "$bats_stem.$BATS__EXTENSION" ]; then
    bats__load_file "$bats_stem.$BATS__EXTENSION"
  elif [ -f "$bats_stem.bash" ]; then
    bats__load_file "$bats_stem.bash"
  elif [ -f "$bats_stem" ]; then
    bats__load_file "$bats_stem"
  elif [ ! -f "$1" ] && [ "${1#*/}" = "$1" ] && bats__find_file "${PATH-}" "$1"; then
    bats__source_file "$bats_path"
  elif [ -f "$bats_stem.sh" ]; then
    bats__load_file "$bats_stem.sh"
  else
    bats__refuse_load "bats_load_safe: Could not find '$bats_stem'[.bash]"
  fi
}

bats__load_from_library_path() {
  local bats_path="${1:?bats_load_library needs the name of a library}"
  if [ "${1#/}" != "$1" ]; then
    [ -f "$1" ] || bats__refuse_load "Could not find library on absolute path '$1'" || return
  elif ! bats__find_file "${BATS_LIB_PATH:+${BATS_LIB_PATH%:}:}$BATS__RUNTIME/libraries" "$1" "$1/load.bash"; then
    bats__refuse_load "Could not find library '$1' relative to test file or in BATS_LIB_PATH" || return
  elif [ "${bats_path#/}" = "$bats_path" ]; then
    bats__refuse_load "Passed library load path is not an absolute path: $bats_path" || return
  fi
  bats__load_file "$bats_path"
}
