// Parses the CPU figures of a node, its pods and their containers from /stats/summary.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <whelk/rates/parse/input.hpp>

namespace whelk::rates {

struct Summary {
  using Time = std::chrono::sys_time<std::chrono::nanoseconds>;
  enum class Level { kNode, kSystemContainer, kPod, kContainer };

  // A pod that is recreated under the same name has a new UID, and therefore a new key.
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
    // Whether another entry has the same key, and it is unknown which of the two is running.
    bool ambiguous = false;
  };

  std::string node{};
  std::map<Key, Cpu> cpus{};
};

// Returns nothing if the JSON is not a summary.
// Throws an Error with the line number if it is damaged.
std::optional<Summary> ReadSummary(Input& input);

}  // namespace whelk::rates
