// Formats the result of a sweep as text and as JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// The command or the line of C++ that replays a fault.
using ReplayText = std::function<std::string(const Fault&)>;

// Returns printable lines: the findings grouped by cause, and a summary.
std::string Describe(const SweepResult& result, const ReplayText& replay);

// `healthy_status` is the exit status of the run with no fault, if that run ended.
std::string SweepJson(const SweepResult& result, std::optional<int> healthy_status,
                      const ReplayText& replay);

}  // namespace whelk
