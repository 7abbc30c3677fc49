// What is kept of the kubelet's /stats/summary.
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

// None if the JSON is something else. Throws an Error, with the line, if it is damaged.
std::optional<Summary> ReadSummary(Input& input);

// An RFC 3339 time, up to the year 2200. Go's "unset", and all else before 1970, is the epoch.
std::optional<Summary::Time> ParseTime(std::string_view text);

}  // namespace whelk::rates
