#!/usr/bin/env bash
# gather_notices.sh DIRECTORY FILE...: copies the licence notices of the Debian packages that own the
# files, whose code a package of whelk contains.
set -euo pipefail
directory=$1
shift
mkdir -p "$directory"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# download_notice SOURCE: a Go program contains the code of source packages that are not installed.
# Each has a binary package with the same name, or with "-dev" after it.
download_notice() {
  local name
  for name in "$1-dev" "$1"; do
    (cd "$scratch" && apt-get download "$name") >/dev/null 2>&1 || continue
    dpkg-deb --fsys-tarfile "$scratch/$name"_*.deb |
      tar -xO "./usr/share/doc/$name/copyright" >"$directory/$1.txt"
    return
  done
  echo "warning: cannot download a package of $1, so add its licence notice before you distribute this" >&2
}

for file; do
  file=$(realpath -m -- "$file")
  # Since /lib became a link to /usr/lib, dpkg may know a file under either name.
  if ! owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}" 2>/dev/null); then
    echo "warning: no Debian package owns $file, so add its licence notice before you distribute this" >&2
    continue
  fi
  owner=${owner%%[:,]*}
  cp "/usr/share/doc/$owner/copyright" "$directory/$owner.txt"
  dpkg-query --show --showformat='${Package} ${Version}\n' "$owner"
  dpkg-query --show --showformat='${Built-Using}, ${Static-Built-Using}' "$owner" | tr , '\n' |
    sed -n 's/^ *\(golang[^ ]*\) (= \(.*\))$/\1 \2/p' | sort -u |
    while read -r source version; do
      echo "  built with $source $version"
      download_notice "$source"
    done
done >"$directory/versions.txt"

# A notice refers to the full text of a common licence, rather than containing it.
{ grep -oh '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$directory"/*.txt || true; } | sort -u |
  while read -r licence; do
    [[ ! -f $licence ]] || cp "$licence" "$directory/"
  done
