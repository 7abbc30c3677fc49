// Generates a model node's /proc/stat.
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include <whelk/mocks/cluster.hpp>
#include <whelk/mocks/flags.hpp>

namespace whelk::mocks {

std::string ProcStatText(const Node& node, Time time) {
  constexpr double kTicksPerSecond = 100;
  const auto ticks = [](double seconds) { return std::llround(seconds * kTicksPerSecond); };
  const double uptime = Rate(1).Total(time);
  const double guest = node.guest.Total(time);
  const double user = node.user.Total(time) + guest;
  const double system = node.system.Total(time);
  const double steal = node.steal.Total(time);
  const double idle = uptime - user - system - steal;
  if (ticks(idle) < 0) {
    throw internal::BadModel(
        fmt::format("the User, System, Guest and Steal shares of node {} add up to more "
                    "than 1: lower one of them",
                    node.name));
  }
  const auto columns = [&](int cpus) {
    return fmt::format("{} 0 {} {} 0 0 0 {} {} 0\n", ticks(user * cpus), ticks(system * cpus),
                       ticks(idle * cpus), ticks(steal * cpus), ticks(guest * cpus));
  };

  std::string text = "cpu  " + columns(node.cpus);
  for (int cpu = 0; cpu < node.cpus; ++cpu) text += fmt::format("cpu{} {}", cpu, columns(1));
  const std::int64_t events = ticks(uptime);
  return text + fmt::format(
                    "intr {0} {0} 0 0 0\nctxt {1}\nbtime {2}\nprocesses {3}\nprocs_running 2\n"
                    "procs_blocked 0\nsoftirq {0} 0 {0} 0 0 0 0 0 0 0 0\n",
                    events * 10, events * 40, kBoot.time_since_epoch() / std::chrono::seconds(1),
                    events / 50);
}

}  // namespace whelk::mocks
