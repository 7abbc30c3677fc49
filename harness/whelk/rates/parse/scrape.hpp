// A compact form of a cAdvisor scrape, with about 50 bytes for each row that can give a rate.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include <whelk/rates/parse/exposition.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

enum class Family : std::uint8_t {
  kUsage,
  kPeriods,
  kThrottledPeriods,
  kThrottledSeconds,
  kQuota,
  kPeriod,
  kStartTime,
  kReceiveBytes,
  kReceivePackets,
  kReceiveDropped,
  kReceiveErrors,
  kTransmitBytes,
  kTransmitPackets,
  kTransmitDropped,
  kTransmitErrors,
};

inline bool IsNetwork(Family family) { return family >= Family::kReceiveBytes; }

// Returns the family's metric name in a scrape.
std::string_view NameOf(Family family);

// Hashes a label's value. Only hashes within one owner are compared, so 32 bits are enough.
std::uint32_t Fingerprint(std::string_view value);

class Scrape {
 public:
  struct Row {
    long double value = 0;
    // 0 if the row has no timestamp.
    std::int64_t milliseconds = 0;
    // The fingerprints of the container's id, its cgroup, the parent cgroup, and the CPU or network
    // interface.
    std::uint32_t container = 0;
    std::uint32_t cgroup = 0;
    std::uint32_t parent = 0;
    std::uint32_t part = 0;
    std::uint32_t owner_start = 0;
    std::uint16_t owner_size = 0;
    Family family = Family::kUsage;
    // False if the row has no container id, so that its labels would not change after a restart.
    bool has_id = false;
  };
  using Rows = std::deque<Row>;

  // Keeps the row if it is about a container's CPU or a pod's network. Returns what is wrong with
  // the row, if anything.
  std::optional<std::string_view> Add(const ExpositionRow& row);

  // Sorts the rows by owner, cgroup, family and part. Call this after the last Add.
  void Sort();

  const Rows& rows() const { return rows_; }

  // Whether cAdvisor reported a scrape error, which means that containers may be missing.
  bool failed() const { return failed_; }

  // Returns a key that identifies the row's container, or its pod for a network row, in any scrape.
  std::string_view Owner(const Row& row) const {
    return std::string_view(owners_).substr(row.owner_start, row.owner_size);
  }

 private:
  Rows rows_;
  std::string owners_;
  bool failed_ = false;
};

// Decodes a key from Scrape::Owner. The node is empty, because a scrape does not name its node.
Subject SubjectOf(std::string_view owner);

}  // namespace whelk::rates
