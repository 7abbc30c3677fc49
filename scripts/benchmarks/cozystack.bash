# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times whelk run on Cozystack's tests.

# bare_tests FILE...: runs each test as a function in a fresh bash, with no runner at all.
bare_tests() {
  local file n
  for file; do
    awk '/^@test / { $0 = "test" ++n "() {" } { print }' "$file" >"$scratch/bare"
    for ((n = $(grep -c '^@test ' "$file"); n > 0; n--)); do
      # shellcheck disable=SC2016
      BATS_TEST_FILENAME=$PWD/$file BATS_TEST_DIRNAME=$PWD/${file%/*} \
        bash -ec 'source "$0"; "$1"' "$scratch/bare" "test$n" || return
    done
  done
}

bench_cozystack() {
  [[ -n $cozystack ]] || refuse 'the cozystack benchmark needs --cozystack CHECKOUT'
  cd "$cozystack" || return
  local files=(hack/run-kubernetes-{sandbox-cpu-time,cpu-throttle,network-counters,node-join}_test.bats)
  local ours theirs
  ours=$(seconds 3 "$whelk" run "${files[@]:0:3}")
  theirs=$(seconds 3 "$bats" "${files[@]:0:3}")
  row "Cozystack's first three files, one job" "$ours" bats "$theirs"
  theirs=$(seconds 3 bare_tests "${files[@]:0:3}")
  row "Cozystack's first three files, one job" "$ours" 'a bare bash for each' "$theirs"
  theirs=$(seconds 3 "$whelk" run -j 2 "${files[@]:0:3}")
  row 'the same with -j 2' "$theirs" '-j 1' "$ours"

  theirs=$(seconds 1 "$bats" "${files[@]}")
  ours=$(seconds 3 "$whelk" run --virtual-time -j 2 "${files[@]}")
  row 'all four, with --virtual-time -j 2' "$ours" bats "$theirs"
  ours=$(seconds 1 "$whelk" run "${files[@]}")
  row 'all four, like for like: real time, one job' "$ours" bats "$theirs"
  ours=$(COZYSTACK_DIR=$cozystack seconds 3 "$project/build/bin/collector_suites" --gtest_filter='*/dash')
  row "our C++ suites on Cozystack's library, under dash" "$ours" 'bats on all four' "$theirs"
}
