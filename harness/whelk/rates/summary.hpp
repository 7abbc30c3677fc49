// What is kept of the kubelet's /stats/summary.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <whelk/rates/input.hpp>

namespace whelk::rates {

struct Summary {
  using Time = std::chrono::sys_time<std::chrono::nanoseconds>;
  enum class Level { kNode, kSystemContainer, kPod, kContainer };

  // A pod that is made again under the same name has another UID, and so another key.
  struct Key {
    Level level = Level::kNode;
    std::string ns{};
    std::string pod{};
    std::string uid{};
    std::string container{};

    auto operator<=>(const Key&) const = default;
  };

  struct Cpu {
    std::optional<Time> time{};
    std::optional<Time> start{};
    std::optional<std::uint64_t> nano_cores{};
    std::optional<std::uint64_t> core_nanoseconds{};
    // Whether another entry has the same key, and it is not known which is the running one.
    bool ambiguous = false;
  };

  std::string node{};
  std::map<Key, Cpu> cpus{};
};

}  // namespace whelk::rates
