// Stands between the stubs and their callers for one run, and plants at most one fault.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <whelk/sandbox/stubbed_run.hpp>
#include <whelk/sweep/fault.hpp>

namespace whelk {

class FaultInjector {
 public:
  // The folders of one run, each with the name under which every run knows it.
  using Aliases = std::vector<std::pair<std::filesystem::path, std::string>>;

  // A call with this variable is a tool's own business, and gets no fault.
  static constexpr const char* kInsideTool = "WHELK_INSIDE_TOOL";

  // For a healthy run.
  FaultInjector() = default;
  // `limits` end a run that the fault sends round in circles. With `ambiguous`, other calls look
  // like the fault's.
  FaultInjector(Fault fault, RunLimits limits, bool ambiguous)
      : fault_(std::move(fault)), limits_(limits), ambiguous_(ambiguous) {}

  const std::optional<Fault>& fault() const { return fault_; }
  const std::optional<RunLimits>& limits() const { return limits_; }

  // Calls `run` while in charge of `stubs`.
  RunResult Inject(StubDirectory& stubs, Aliases aliases, const std::function<RunResult()>& run);

  // The calls of a healthy run, with the aliases in their arguments.
  const Journal& calls() const { return calls_; }

  // Whether the run came to the fault.
  bool triggered() const { return triggered_; }

 private:
  Call WithAliases(const Call& call) const;
  bool MatchesFault(const Call& call) const;
  Reply Answer(const Call& call, const Responder& usual);

  std::optional<Fault> fault_;
  std::optional<RunLimits> limits_;
  bool ambiguous_ = false;
  Aliases aliases_;
  Journal calls_;
  std::size_t seen_ = 0;
  bool triggered_ = false;
};

}  // namespace whelk
