# shellcheck shell=dash
# Manages a collector's directory in the report, and writes notes there and to the log.

_cozy_warn() {
  printf 'WARNING: %s\n' "$1" >&2 || :
}

# _cozy_note FILE LINE: appends a line to FILE. If that fails, the line goes to the log.
_cozy_note() {
  printf '%s\n' "$2" >>"$1" || _cozy_warn "the collecting machine cannot write to $1: $2"
}

# _cozy_keep_stderr FILE: appends the last command's stderr to FILE. Fails if FILE is then empty.
_cozy_keep_stderr() {
  local line
  while IFS= read -r line || [ -n "$line" ]; do
    _cozy_note "$1" "$line"
  done <"$_COZY_SCRATCH/stderr"
  [ -s "$1" ]
}

# _cozy_mark_failed CAUSE: records in the directory and in the log why a collector has no data.
_cozy_mark_failed() {
  _cozy_warn "nothing collected in $_COZY_DIR: $1"
  _cozy_note "$_COZY_DIR/COLLECTION-FAILED.txt" "nothing was collected: $1"
}

# _cozy_require TOOL: marks the collector as failed if TOOL is not on PATH.
_cozy_require() {
  command -v "$1" >/dev/null && return 0
  _cozy_mark_failed "$1 is not on PATH on the collecting machine"
  return 1
}

_cozy_make_directory() {
  _cozy_insist mkdir -p -- "$1"
  [ -d "$1" ]
}

_cozy_remove() {
  _cozy_insist rm -rf -- "$1"
  [ ! -e "$1" ] || _cozy_warn "the collecting machine cannot remove $1"
}

# Sets _COZY_SCRATCH to a new directory. It is later removed recursively, so mktemp's output is
# checked.
_cozy_make_scratch() {
  local stem="${TMPDIR:-/tmp}/cozy-diag"
  _COZY_SCRATCH=$(_cozy_bounded mktemp -d "$stem.XXXXXX")
  case $_COZY_SCRATCH in
    "$stem".??????) [ -d "$_COZY_SCRATCH" ] && return 0 ;;
  esac
  _COZY_SCRATCH=$_COZY_DIR/.scratch
  _cozy_make_directory "$_COZY_SCRATCH"
}

# _cozy_collect DIRECTORY COMMAND...: runs a collector, with _COZY_DIR as its report directory and
# _COZY_SCRATCH for temporary files. Returns 1 if it collected nothing.
_cozy_collect() {
  local _COZY_DIR _COZY_SCRATCH
  local _COZY_STATUS _COZY_GOT _COZY_PROBLEM _COZY_FROM _COZY_TO _COZY_FAMILIES
  _COZY_DIR=${COZY_REPORT_DIR:-cozyreport}/snapshots/${COZY_SNAPSHOT_NAME:-kubernetes}/$1
  shift
  # errexit is off on the left of `||`, so the collector behaves the same with and without `set -e`.
  _cozy_fill_directory "$@" || return 1
}

_cozy_fill_directory() {
  local file status
  _cozy_check_bounds
  _cozy_check_targets
  if ! _cozy_make_directory "$_COZY_DIR"; then
    _cozy_warn "the collecting machine cannot create $_COZY_DIR, so nothing is collected there"
    return 1
  fi
  # Remove the files of an earlier run, which would otherwise be read as part of this run.
  for file in "$_COZY_DIR"/*.txt "$_COZY_DIR"/*.log "$_COZY_DIR"/*.json; do
    [ ! -e "$file" ] || _cozy_remove "$file"
  done
  if ! _cozy_make_scratch; then
    _cozy_mark_failed 'the collecting machine cannot create a temporary directory'
    return 1
  fi
  "$@"
  status=$?
  _cozy_remove "$_COZY_SCRATCH"
  return "$status"
}

# _cozy_collect_sample DIRECTORY N COMMAND...: like _cozy_collect, for one reading of a pair.
_cozy_collect_sample() {
  local directory="$1" sample="$2"
  shift 2
  if ! _cozy_is_number "$sample"; then
    _cozy_warn "nothing collected in $directory: the sample must be a number such as 1, not '$sample'"
    return 1
  fi
  _cozy_collect "$directory/sample-$sample" "$@"
}
