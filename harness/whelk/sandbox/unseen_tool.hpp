// Explains why a run's journal says nothing about a tool.
#pragma once

#include <string>

#include <whelk/sandbox/run_result.hpp>

namespace whelk {

// Explains why a call to `tool` would be missing from the journal, and what to do. Returns nothing
// if the call would be recorded.
std::optional<std::string> WhyUnseen(const RunResult& run, const std::string& tool);

}  // namespace whelk
