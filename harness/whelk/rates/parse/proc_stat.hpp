// What is kept of /proc/stat.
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

  // The first four to eight columns. The later ones, guest and guest_nice, repeat user and nice.
  using Ticks = std::vector<std::uint64_t>;

  // By label: "cpu" for the whole machine, "cpu0" and so on for each that is online.
  std::map<std::string, Ticks> cpus{};
  std::optional<std::uint64_t> boot_time{};

  // Takes in a line. Returns what is wrong, or nothing.
  std::string_view Add(std::string_view line);

  // How many CPUs are online. 0 if their rows are missing, or hold too few of the machine's ticks
  // to be all of them.
  std::size_t CpuCount() const;
};

// Whether the line is labelled "cpu" or "cpuN".
bool IsCpuRow(std::string_view line);

}  // namespace whelk::rates
