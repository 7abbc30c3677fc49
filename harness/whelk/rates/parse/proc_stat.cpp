#include <algorithm>
#include <numeric>

#include <whelk/rates/parse/proc_stat.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

std::string_view TakeColumn(std::string_view& line) {
  const std::string_view column = line.substr(0, line.find_first_of(" \t"));
  line = Trim(line.substr(column.size()));
  return column;
}

}  // namespace

bool IsCpuRow(std::string_view line) {
  if (!line.starts_with("cpu")) return false;
  const std::size_t end = line.find_first_not_of("0123456789", 3);
  return end == std::string_view::npos || line[end] == ' ' || line[end] == '\t';
}

std::optional<std::string_view> ProcStat::Add(std::string_view line) {
  const bool is_cpu = IsCpuRow(line);
  const std::string_view label = TakeColumn(line);
  if (label == "btime") boot_time = ParseNumber<std::uint64_t>(line);
  if (!is_cpu) {
    // Old kernels have a disk_io row, which also contains parentheses, commas and colons.
    const bool numbers = label.find('{') == std::string_view::npos &&
                         line.find_first_not_of("0123456789 \t(),:") == std::string_view::npos;
    if (numbers) return std::nullopt;
    return "expected a row of /proc/stat: a label, then whole numbers";
  }

  Ticks ticks;
  while (!line.empty()) {
    const auto count = ParseNumber<std::uint64_t>(TakeColumn(line));
    if (!count) return "expected whole numbers of ticks, of 64 bits at most";
    if (ticks.size() < kColumns) ticks.push_back(*count);
  }
  if (ticks.size() < 4) return "expected at least four columns";
  if (cpus.emplace(label, std::move(ticks)).second) return std::nullopt;
  return "this row comes a second time; put each reading in a separate file";
}

std::size_t ProcStat::CpuCount() const {
  if (!cpus.contains("cpu")) return 0;
  long double machine = 0;
  long double listed = 0;
  for (const auto& [label, ticks] : cpus) {
    (label == "cpu" ? machine : listed) += std::accumulate(ticks.begin(), ticks.end(), 0.0L);
  }
  constexpr long double kRounding = 0.99L;
  return listed >= machine * kRounding ? cpus.size() - 1 : 0;
}

}  // namespace whelk::rates
