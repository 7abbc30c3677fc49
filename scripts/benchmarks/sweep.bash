# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times a fault sweep.

bench_sweep() {
  local suite=("$project/build/bin/collector_sweeps" --gtest_output="json:$scratch/report") all count healthy
  all=$(seconds 1 "${suite[@]}" --gtest_filter='*.HasNoFinding/dash')
  count=$(sed -n 's/^ *"faults": "\([0-9]*\)".*/\1/p' "$scratch/report")
  healthy=$(seconds 3 "${suite[@]}" --gtest_filter='*.HealthyRunSucceeds/dash' --gtest_repeat=20)
  row "each of $count faults of our phase" "$(each "$all" "$count")" 'a healthy run' "$(each "$healthy" 20)"
}
