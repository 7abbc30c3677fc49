// Deterministic UIDs, container ids and image names, shared by the model's API server and cAdvisor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// Returns hexadecimal digits that depend only on `seed`, on every machine. The hash is FNV-1a.
inline std::string HexOf(std::string_view seed, std::size_t digits) {
  std::uint64_t hash = 0xcbf29ce484222325;
  std::string hex;
  while (hex.size() < digits) {
    for (const char c : seed) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    hex += fmt::format("{:016x}", hash);
  }
  return hex.substr(0, digits);
}

inline std::string PodUid(const Pod& pod) {
  std::string uid = HexOf(pod.ns + "/" + pod.name, 36);
  for (const std::size_t dash : {8U, 13U, 18U, 23U}) uid[dash] = '-';
  return uid;
}

// For the pause container, `container` is empty.
inline std::string ContainerId(const Pod& pod, const std::string& container) {
  return HexOf(container + "/" + PodUid(pod), 64);
}

inline std::string ImageOf(const std::string& container) {
  return "registry.example/" + (container.empty() ? "pause" : container) + ":1";
}

// A pod is never Guaranteed, because that class also needs memory limits, which the model lacks.
inline bool IsBurstable(const Pod& pod) {
  return std::ranges::any_of(pod.containers, [](const auto& c) { return c.limit || c.request; });
}

}  // namespace whelk::mocks::internal
