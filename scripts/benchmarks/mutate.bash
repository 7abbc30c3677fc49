# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times whelk mutate.

bench_mutate() {
  [[ -n $cozystack ]] || refuse 'the mutate benchmark needs --cozystack CHECKOUT'
  cd "$cozystack" || return
  local tests=hack/run-kubernetes-sandbox-cpu-time_test.bats count cold warm theirs
  local command=(env XDG_CACHE_HOME="$scratch/cache" "$whelk" mutate -j 2 --min-score 0 "$tests"
    --generate hack/e2e-chainsaw/_lib/run-kubernetes.sh --function cozy_capture_sandbox_node_cpu_time)
  count=$("${command[@]}" --list | wc -l)
  theirs=$(seconds 3 "$bats" "$tests")
  cold=$(seconds 1 "${command[@]}")
  warm=$(seconds 3 "${command[@]}")
  row "each of $count generated mutants, -j 2, cold cache" "$(each "$cold" "$count")" \
    'bats on their test file' "$theirs"
  row 'all of them again, unchanged' "$warm" 'the first time' "$cold"
}

bench_shards() {
  cd "$project" || return
  local command=("$whelk" mutate --no-cache) k times=() one two
  for k in 1 2 3 4; do times+=("$(seconds 1 "${command[@]}" -j 1 --shard "$k/4")"); done
  mapfile -t times < <(printf '%s\n' "${times[@]}" | sort -g)
  row 'the slowest of 4 shards of our named mutants' "${times[3]}" 'the quickest' "${times[0]}"
  one=$(seconds 1 "${command[@]}" -j 1)
  two=$(seconds 1 "${command[@]}" -j 2)
  row 'all of them, -j 2' "$two" '-j 1' "$one"
}
