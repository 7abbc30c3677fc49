#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include <whelk/rates/compute/impossible_rates.hpp>
#include <whelk/rates/compute/node_shares.hpp>
#include <whelk/rates/metrics.hpp>

namespace whelk::rates {
namespace {

constexpr std::array kColumns{"user",   "nice", "system",  "idle",
                              "iowait", "irq",  "softirq", "steal"};
constexpr std::array kShares{metric::kUserRatio,    metric::kNiceRatio,   metric::kSystemRatio,
                             metric::kIdleRatio,    metric::kIowaitRatio, metric::kIrqRatio,
                             metric::kSoftirqRatio, metric::kStealRatio};
constexpr std::size_t kIdleColumn = 3;
constexpr std::size_t kIowaitColumn = 4;
// The kernel moves time between idle and iowait. A fall of 3 s in idle means a CPU went offline.
constexpr std::uint64_t kIdleSlack = 300;
// The kernel derives btime from the wall clock, so btime varies slightly between readings.
constexpr std::uint64_t kBootTimeSlack = 2;

// The ticks that each column gained, summed over the rows added so far.
struct TickGrowth {
  std::vector<long double> ticks{};
  std::string problem{};

  long double total() const { return std::accumulate(ticks.begin(), ticks.end(), 0.0L); }

  void Add(const ProcStat::Ticks& before, const ProcStat::Ticks& after) {
    if (ticks.empty()) ticks.resize(after.size());
    if (before.size() != ticks.size() || after.size() != ticks.size()) {
      problem =
          "the rows have different numbers of columns, so one is truncated or from another kernel";
      return;
    }
    for (std::size_t column = 0; column < ticks.size() && problem.empty(); ++column) {
      if (after[column] >= before[column]) {
        ticks[column] += static_cast<long double>(after[column] - before[column]);
      } else if (column != kIowaitColumn &&
                 (column != kIdleColumn || before[column] - after[column] >= kIdleSlack)) {
        problem = fmt::format(
            "the {} counter fell: the node restarted, a CPU went offline, or the readings are out "
            "of order",
            kColumns.at(column));
      }
    }
  }
};

TickGrowth TicksBetween(const ProcStat& earlier, const ProcStat& later) {
  const std::string all = "cpu";
  TickGrowth stayed;
  std::size_t common = 0;
  for (const auto& [label, after] : later.cpus) {
    if (label == all || !earlier.cpus.contains(label)) continue;
    stayed.Add(earlier.cpus.at(label), after);
    ++common;
  }
  if (common == 0) stayed.problem = "no CPU is in both readings";
  if (!earlier.cpus.contains(all) || !later.cpus.contains(all)) return stayed;

  TickGrowth whole;
  whole.Add(earlier.cpus.at(all), later.cpus.at(all));
  const std::size_t ever = earlier.cpus.size() + later.cpus.size() - 2 - common;
  if (ever == common || std::min(earlier.cpus.size(), later.cpus.size()) == 1) return whole;
  if (!whole.problem.empty()) return stayed;
  // A CPU that goes online or offline can make the total row fall or jump. The rows of the CPUs
  // that stayed online are not affected.
  constexpr long double kRounding = 1.1L;
  const bool grew_more = whole.total() * common > stayed.total() * ever * kRounding;
  const bool grew_less = whole.total() < stayed.total();
  return stayed.problem.empty() && (grew_more || grew_less) ? stayed : whole;
}

// Returns the most ticks that can pass between two readings. The margin is wide because the kernel
// can count the same time as both idle and steal.
long double MaxTicks(const ProcStat& earlier, const ProcStat& later, const Interval& stamped) {
  constexpr long double kTicksPerSecond = 100;
  constexpr long double kMargin = 10;
  constexpr double kYear = 365.0 * 24 * 3600;
  const std::size_t cpus = std::max(earlier.CpuCount(), later.CpuCount());
  return kMargin * kTicksPerSecond * (cpus == 0 ? kMaxCpus : static_cast<double>(cpus)) *
         (stamped.problem.empty() ? stamped.longest() : kYear);
}

}  // namespace

void AddNodeShares(const ProcStat& earlier, const ProcStat& later, const Interval& stamped,
                   const RateSink& sink) {
  if (earlier.boot_time && later.boot_time) {
    const auto [first, second] = std::minmax(*earlier.boot_time, *later.boot_time);
    if (second - first > kBootTimeSlack) {
      return sink.AddUnavailable(
          "",
          "the boot time changed: the node restarted, its clock was set, or it is another node");
    }
  }
  const TickGrowth spent = TicksBetween(earlier, later);
  if (!spent.problem.empty()) return sink.AddUnavailable("", spent.problem);
  const long double total = spent.total();
  if (total == 0) return sink.AddUnavailable("", "no tick passed: the same sample was read twice");
  if (total > MaxTicks(earlier, later, stamped)) {
    return sink.AddUnavailable(
        "", "the count of ticks is impossible: more passed than the node's CPUs had time for");
  }

  for (std::size_t column = 0; column < kColumns.size(); ++column) {
    const char* const name = kShares.at(column);
    if (column < spent.ticks.size()) {
      sink.Add(name, RatioOf(spent.ticks[column], total, stamped));
    } else {
      sink.AddUnavailable(name, fmt::format("this kernel has no {} column", kColumns.at(column)));
    }
  }
}

}  // namespace whelk::rates
