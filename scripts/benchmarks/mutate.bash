# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times whelk mutate.

# with_cold_cache COMMAND...: empties the cache, and then runs the command.
with_cold_cache() { rm -rf "$scratch/cache" && "$@"; }

bench_mutate() {
  [[ -n $cozystack ]] || fail 'the mutate benchmark needs --cozystack CHECKOUT'
  cd "$cozystack" || return
  local tests=hack/run-kubernetes-sandbox-cpu-time_test.bats count
  local mutate=(env XDG_CACHE_HOME="$scratch/cache" "$whelk" mutate -j 2 --min-score 0 "$tests"
    --generate hack/e2e-chainsaw/_lib/run-kubernetes.sh --function cozy_capture_sandbox_node_cpu_time)
  count=$("${mutate[@]}" --list | wc -l)
  time_commands 3 "$bats" "$tests" + with_cold_cache "${mutate[@]}" + "${mutate[@]}"
  print_row "each of $count generated mutants, -j 2, cold cache" "$(time_per_item "${times[1]}" "$count")" \
    'bats on their test file' "${times[0]}"
  print_row 'all of them again, unchanged' "${times[2]}" 'the first time' "${times[1]}"
}

bench_shards() {
  cd "$project" || return
  local mutate=("$whelk" mutate --no-cache) k shards=()
  for k in 1 2 3 4; do shards+=(+ "${mutate[@]}" -j 1 --shard "$k/4"); done
  time_commands 3 "${shards[@]:1}"
  mapfile -t times < <(printf '%s\n' "${times[@]}" | sort -g)
  print_row 'the slowest of 4 shards of our named mutants' "${times[3]}" 'the quickest' "${times[0]}"
  time_commands 1 "${mutate[@]}" -j 2 + "${mutate[@]}" -j 1
  print_row 'all of them, -j 2' "${times[0]}" '-j 1' "${times[1]}"
}
