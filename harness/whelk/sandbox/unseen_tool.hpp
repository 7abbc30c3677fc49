// Explains why a run's journal says nothing about a tool.
#pragma once

#include <string>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Why a call to `tool` would be missing from the journal, and what to do. Empty if it would be
// there.
std::optional<std::string> WhyUnseen(const RunResult& run, const std::string& tool);

}  // namespace whelk
