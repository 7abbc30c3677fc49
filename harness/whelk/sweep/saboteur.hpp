// Stands between the stubs and their callers for one run, and plants at most one fault.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <whelk/sandbox/play.hpp>
#include <whelk/sweep/fault.hpp>

namespace whelk {

class Saboteur {
 public:
  // The folders of one run, each with the name under which every run knows it.
  using Aliases = std::vector<std::pair<std::filesystem::path, std::string>>;

  // For a healthy run.
  Saboteur() = default;
  // `limits` end a run that the fault sends round in circles.
  Saboteur(Fault fault, PlayLimits limits) : fault_(std::move(fault)), limits_(limits) {}

  const std::optional<Fault>& fault() const { return fault_; }
  const std::optional<PlayLimits>& limits() const { return limits_; }

  // Calls `run` while in charge of `stubs`.
  RunResult Attend(StubFolder& stubs, Aliases aliases, const std::function<RunResult()>& run);

  // The calls of a healthy run, with the aliases in their arguments.
  const Journal& calls() const { return calls_; }

  // Whether the run came to the fault.
  bool struck() const { return struck_; }

 private:
  Reply Answer(const Call& call, const Responder& usual);

  std::optional<Fault> fault_;
  std::optional<PlayLimits> limits_;
  Aliases aliases_;
  Journal calls_;
  std::size_t seen_ = 0;
  bool struck_ = false;
};

}  // namespace whelk
