// Formats the result of a sweep as text and as JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <whelk/support/eta_estimator.hpp>
#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// The command or the line of C++ that replays a fault.
using ReplayText = std::function<std::string(const Fault&)>;

// The flags or the C++ that allow these tools to hang.
using AllowHangsText = std::function<std::string(const std::vector<std::string>& tools)>;

// Returns printable lines: the folded findings, and a summary.
std::string Describe(const SweepResult& result, const ReplayText& replay,
                     const AllowHangsText& allow_hangs);

// Returns a line such as "40/300 faults tried, about 50s left". Call it once after each fault.
std::string ProgressLine(const SweepResult& so_far, EtaEstimator& eta);

// `healthy_status` is the exit status of the run with no fault, if that run ended.
std::string SweepJson(const SweepResult& result, std::optional<int> healthy_status,
                      const ReplayText& replay);

}  // namespace whelk
