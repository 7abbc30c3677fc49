# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times a fault sweep.

bench_sweep() {
  local suite=$project/build/bin/collector_sweeps count
  time_commands 3 "$suite" --gtest_filter='*.HasNoFinding/dash' --gtest_output="json:$scratch/report" + \
    "$suite" --gtest_filter='*.HealthyRunSucceeds/dash' --gtest_repeat=20
  count=$(sed -n 's/^ *"faults": "\([0-9]*\)".*/\1/p' "$scratch/report")
  print_row "each of $count faults of our phase" "$(time_per_item "${times[0]}" "$count")" \
    'a healthy run' "$(time_per_item "${times[1]}" 20)"
}
