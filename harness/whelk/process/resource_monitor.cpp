// The tree is measured through /proc because the alternatives do not fit. setrlimit counts each
// process separately, and its address space limit breaks programs that reserve much and use little.
// Few users have permission to create a cgroup.
#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include <fmt/format.h>

#include <whelk/process/proc.hpp>
#include <whelk/process/resource_monitor.hpp>

namespace whelk {
namespace {

constexpr std::size_t kKilobyte = 1024;
constexpr std::size_t kMegabyte = 1024 * kKilobyte;

// Sums the fields `labels` of the /proc file `file` over all processes of the tree.
std::size_t Total(std::span<const pid_t> tree, std::string_view file,
                  std::initializer_list<std::string_view> labels) {
  std::size_t total = 0;
  for (const pid_t pid : tree) {
    const std::string text = proc::Read(pid, file);
    for (const std::string_view label : labels) {
      total += std::strtoull(std::string(proc::Field(text, label)).c_str(), nullptr, 10);
    }
  }
  return total;
}

// The first sum is cheap, but counts a shared page once for each subshell. The second is exact.
bool HoldsMoreThan(std::span<const pid_t> tree, std::size_t bytes) {
  return Total(tree, "status", {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"}) * kKilobyte > bytes &&
         Total(tree, "smaps_rollup", {"\nPss:", "\nSwapPss:"}) * kKilobyte > bytes;
}

std::optional<std::string> MeasureTree(pid_t root, std::size_t memory_limit) {
  const std::size_t process_limit = std::max<std::size_t>(64, memory_limit / (2 * kMegabyte));
  const std::size_t write_limit = memory_limit / 2;

  std::vector<pid_t> tree = proc::Descendants(root, process_limit + 1);
  if (tree.size() > process_limit) return fmt::format("ran more than {} processes", process_limit);
  if (HoldsMoreThan(tree, memory_limit)) {
    return fmt::format("used more than {} MB of memory", memory_limit / kMegabyte);
  }
  // The count of a process includes the children that it has waited for. Parents are read first, so
  // that no child is counted twice.
  tree.insert(tree.begin(), root);
  if (Total(tree, "io", {"\nwchar:"}) > write_limit) {
    return fmt::format("wrote more than {} MB", write_limit / kMegabyte);
  }
  return std::nullopt;
}

// Most tests end before the first check, and a command can do little harm between two checks.
constexpr std::chrono::milliseconds kCheckInterval{100};

}  // namespace

ResourceMonitor::ResourceMonitor(std::size_t memory_limit) : memory_limit_(memory_limit) {
  if (memory_limit != 0) next_check_ = RealClock::now() + kCheckInterval;
}

std::optional<std::string> ResourceMonitor::Check(pid_t root) {
  if (RealClock::now() < next_check_) return std::nullopt;
  std::optional<std::string> exceeded = MeasureTree(root, memory_limit_);
  next_check_ = RealClock::now() + kCheckInterval;
  return exceeded;
}

}  // namespace whelk
