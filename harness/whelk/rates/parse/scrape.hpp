// What is kept of a cAdvisor scrape: some 50 bytes for each row that can give a rate.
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

// The family's name in a scrape.
std::string_view NameOf(Family family);

// A hash of a label's value. Only those of one owner are compared, so 32 bits are enough.
std::uint32_t Fingerprint(std::string_view value);

class Scrape {
 public:
  struct Row {
    long double value = 0;
    // 0 if the row has no timestamp.
    std::int64_t milliseconds = 0;
    // Fingerprints of the container's id, its cgroup, that cgroup's parent, and the CPU or
    // interface.
    std::uint32_t container = 0;
    std::uint32_t cgroup = 0;
    std::uint32_t parent = 0;
    std::uint32_t part = 0;
    std::uint32_t owner_start = 0;
    std::uint16_t owner_size = 0;
    Family family = Family::kUsage;
    // False if the labels would stay the same after a restart.
    bool has_id = false;
  };
  using Rows = std::deque<Row>;

  // Keeps the row if it is a container's CPU or a pod's network. Returns what is wrong, or nothing.
  std::string_view Add(const ExpositionRow& row);

  // Orders the rows by owner, cgroup, family and part. Call it after the last Add.
  void Sort();

  const Rows& rows() const { return rows_; }

  // Whether cAdvisor says that it left containers out.
  bool failed() const { return failed_; }

  // A key that is equal for the rows of one container, or of one pod's network, in any scrape.
  std::string_view Owner(const Row& row) const {
    return std::string_view(owners_).substr(row.owner_start, row.owner_size);
  }

 private:
  Rows rows_;
  std::string owners_;
  bool failed_ = false;
};

// Whom an owner's key stands for. A scrape does not name its node.
Subject SubjectOf(std::string_view owner);

}  // namespace whelk::rates
