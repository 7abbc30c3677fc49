// A sweep's result in words, and as JSON.
#pragma once

#include <functional>
#include <string>

#include <whelk/sweep/sweep_result.hpp>

namespace whelk {

// The command or the line of C++ that replays a fault.
using ReplayText = std::function<std::string(const Fault&)>;

// Printable lines: the findings by cause, and a summary.
std::string Describe(const SweepResult& result, const ReplayText& replay);

std::string SweepJson(const SweepResult& result, const ReplayText& replay);

}  // namespace whelk
