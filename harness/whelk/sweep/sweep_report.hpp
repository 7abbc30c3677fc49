// A sweep's result in words, and as JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// The command or the line of C++ that replays a fault.
using ReplayText = std::function<std::string(const Fault&)>;

// Printable lines: the findings by cause, and a summary.
std::string Describe(const SweepResult& result, const ReplayText& replay);

// `healthy_status` is that of the run with no fault, if it ended.
std::string SweepJson(const SweepResult& result, std::optional<int> healthy_status,
                      const ReplayText& replay);

}  // namespace whelk
