# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times whelk run on made-up files.

# empty_tests COUNT: writes the file, and prints its path.
empty_tests() {
  seq -f '@test "test %.0f" { true; }' "$1" >"$scratch/$1.bats"
  echo "$scratch/$1.bats"
}

bare_shells() { for ((n = 0; n < $1; n++)); do bash -c :; done; }

bench_empty() {
  local file ours theirs floor
  file=$(empty_tests 200)
  ours=$(seconds 9 "$whelk" run "$file")
  theirs=$(seconds 3 "$bats" "$file")
  floor=$(seconds 5 bare_shells 200)
  row '200 empty tests' "$ours" bats "$theirs"
  row '200 empty tests' "$ours" '200 bare shells' "$floor"
}

bench_loop() {
  # shellcheck disable=SC2016
  local loop='for ((i = 0; i < 200000; i++)); do n=$((n + i)); done' ours theirs
  echo "@test loop { $loop; }" >"$scratch/loop.bats"
  ours=$(seconds 5 "$whelk" run "$scratch/loop.bats")
  theirs=$(seconds 5 bash -c "$loop")
  row 'a test with a loop of 200,000 rounds' "$ours" 'bash alone' "$theirs"
}

bench_scale() {
  local small large
  small=$(seconds 3 "$whelk" run "$(empty_tests 1000)")
  large=$(seconds 1 /usr/bin/time -f %M -o "$scratch/memory" "$whelk" run "$(empty_tests 10000)")
  row "10,000 tests in one file, at most $(($(<"$scratch/memory") / 1024)) MB a process" "$large" '1,000' "$small"
}

bench_peers() {
  # shellcheck disable=SC2016
  local check='[ "$(basename /a/b)" = b ]' ours theirs
  seq -f "@test t%.0f { $check; }" 200 >"$scratch/equal.bats"
  { seq -f "test%.0f() { $check || fail; }" 200 && echo '. shunit2'; } >"$scratch/equal.sh"
  ours=$(seconds 5 "$whelk" run "$scratch/equal.bats")
  theirs=$(seconds 3 "$bats" "$scratch/equal.bats")
  row '200 tests that each check one command' "$ours" bats "$theirs"
  theirs=$(seconds 5 bash "$scratch/equal.sh")
  row '200 tests that each check one command' "$ours" shUnit2 "$theirs"
}

bench_stub() {
  local name ours theirs
  for name in tool /bin/true; do
    echo "@test t { bats_load_library whelk; whelk_stub tool; for ((n = 0; n < 3000; n++)); do $name; done; }" \
      >"$scratch/${name##*/}.bats"
  done
  ours=$(seconds 5 "$whelk" run "$scratch/tool.bats")
  theirs=$(seconds 5 "$whelk" run "$scratch/true.bats")
  row '3,000 calls of a stub' "$ours" /bin/true "$theirs"
}
