# shellcheck shell=bash disable=SC2154
# The part of scripts/bench that times whelk rates.

# scrape MEGABYTES READING FAMILY...: prints a cAdvisor scrape in which every container has each
# family.
scrape() {
  awk -v bytes="$1e6" -v reading="$2" -v list="${*:3}" '
    function sample(family, n,  id, counter) {
      id = sprintf("%064d", n)
      counter = family ~ /_total$/
      return sprintf("container_%s{container=\"app%d\",id=\"/kubepods/burstable/pod%036d/%s\"," \
        "image=\"example.org/app:1\",name=\"%s\",namespace=\"tenant\",pod=\"worker-%07d\"} %d%s\n",
        family, n % 2, n / 2, id, id, n / 2, counter ? n + reading * 10 : 100000,
        counter ? " 17000000" reading "0000" : "")
    }
    BEGIN {
      count = split(list, families)
      for (f = 1; f <= count; f++) each += length(sample(families[f], 10000))
      for (f = 1; f <= count; f++) {
        name = "container_" families[f]
        printf "# HELP %s A sample.\n# TYPE %s %s\n", name, name, name ~ /_total$/ ? "counter" : "gauge"
        for (n = 0; n < bytes / each; n++) printf "%s", sample(families[f], n)
      }
    }'
}

# scrape_pair WORK FAMILY...: times whelk rates on pairs of scrapes of two sizes.
scrape_pair() {
  local rates=("$whelk" rates --format json) size n
  for size in 25 100; do
    for n in 1 2; do scrape "$size" "$n" "${@:2}" >"$scratch/$size.$n.txt"; done
  done
  time_commands 3 /usr/bin/time -f %M -o "$scratch/memory" "${rates[@]}" "$scratch"/100.{1,2}.txt + \
    check_metrics "$scratch/100.1.txt" + "${rates[@]}" "$scratch"/25.{1,2}.txt
  print_row "two 100 MB scrapes, $1, in $(($(<"$scratch/memory") / 1024)) MB" "${times[0]}" 'promtool on one' "${times[1]}"
  print_row "two 100 MB scrapes, $1" "${times[0]}" 'two of 25 MB' "${times[2]}"
}

check_metrics() { "$promtool" check metrics <"$1"; }

bench_rates() {
  [[ -n $promtool ]] || fail "the rates benchmark needs promtool; see the top of $0"
  local cpu=(cpu_{usage_seconds,cfs_{periods,throttled_periods,throttled_seconds}}_total spec_cpu_{quota,period})
  scrape_pair 'a tenth CPU rows' "${cpu[@]}" memory_pool{1..54}_bytes
  scrape_pair 'only CPU rows' "${cpu[@]}"
}
