// Evaluates kubectl's jsonpath templates. The work is limited, so every template terminates.
#pragma once

#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include <whelk/mocks/kubectl/jsonpath.hpp>

namespace whelk::mocks::internal::jsonpath {

// Returns what `-o jsonpath` prints. Throws an Error with kubectl's message.
std::string Evaluate(const Template& actions, const nlohmann::json& document);

// Visits each value at the path. A literal of the path is valid only during its visit.
void ForEachMatch(const Path& path, const nlohmann::json& document,
                  const std::function<void(const nlohmann::json&)>& visit);

}  // namespace whelk::mocks::internal::jsonpath
