// The made-up but stable identifiers that the API server and cAdvisor agree on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// Hexadecimal digits that depend only on `seed`, on any machine (FNV-1a).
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

// The pause container's name is empty.
inline std::string ContainerId(const Pod& pod, const std::string& container) {
  return HexOf(container + "/" + PodUid(pod), 64);
}

inline std::string ImageOf(const std::string& container) {
  return "registry.example/" + (container.empty() ? "pause" : container) + ":1";
}

// Guaranteed needs memory limits too, which the model does not have.
inline bool IsBurstable(const Pod& pod) {
  for (const Container& container : pod.containers) {
    if (container.limit || container.request) return true;
  }
  return false;
}

}  // namespace whelk::mocks::internal
