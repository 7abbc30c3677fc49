// Parses the CPU tick counters and the boot time from /proc/stat.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::rates {

struct ProcStat {
  static constexpr std::size_t kColumns = 8;

  // The first four to eight columns. The later columns, guest and guest_nice, are already included
  // in user and nice.
  using Ticks = std::vector<std::uint64_t>;

  // The rows by label: "cpu" for the whole machine, and "cpu0" and so on for each online CPU.
  std::map<std::string, Ticks> cpus{};
  std::optional<std::uint64_t> boot_time{};

  // Parses one line. Returns what is wrong with the line, if anything.
  std::optional<std::string_view> Add(std::string_view line);

  // Returns the number of online CPUs, or 0 if the per-CPU rows are missing or account for too few
  // of the machine's ticks to be complete.
  std::size_t CpuCount() const;
};

// Whether the line is labelled "cpu" or "cpuN".
bool IsCpuRow(std::string_view line);

}  // namespace whelk::rates
