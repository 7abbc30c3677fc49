# shellcheck shell=bash source=/dev/null
# load, bats_load_library and their safe forms.

# Errexit is off while a helper loads. It would stay on with `builtin source`.
bats__load_file() {
  source "$1" && return 0
  builtin echo "Error while sourcing library loader at '$1'" >&2
  return 1
}

bats__load_helper() {
  local bats_path=${1:?load needs the name of a file}
  [[ $bats_path == /* ]] || bats_path=$BATS_TEST_DIRNAME/$bats_path
  if [[ -f $bats_path.bash ]]; then
    bats__load_file "$bats_path.bash"
  elif [[ -f $bats_path ]]; then
    bats__load_file "$bats_path"
  elif [[ ! -f $1 ]] && builtin type -P "$1" >/dev/null; then
    source "$1"
  else
    builtin echo "bats_load_safe: Could not find '$bats_path'[.bash]" >&2
    return 1
  fi
}

bats__load_from_library_path() {
  local bats_name=${1:?bats_load_library needs the name of a library} bats_folder bats_path
  local -a bats_folders
  if [[ $bats_name == /* ]]; then
    [[ -f $bats_name ]] && { bats__load_file "$bats_name"; return; }
    builtin echo "Could not find library on absolute path '$bats_name'" >&2
    return 1
  fi
  IFS=: builtin read -r -a bats_folders <<<"${BATS_LIB_PATH-}"
  for bats_folder in "${bats_folders[@]}" "$BATS__RUNTIME/libraries"; do
    for bats_path in "$bats_folder/$bats_name" "$bats_folder/$bats_name/load.bash"; do
      [[ -f $bats_path ]] || continue
      [[ $bats_path == /* ]] && { bats__load_file "$bats_path"; return; }
      builtin echo "Passed library load path is not an absolute path: $bats_path" >&2
      return 1
    done
  done
  builtin echo "Could not find library '$bats_name' relative to test file or in BATS_LIB_PATH" >&2
  return 1
}
