// Formats the output of the mock's `kubectl describe`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

// Describes a pod, or a node with its non-terminated `pods`. `events` has no value if the caller
// turned events off.
std::string Description(const Document& object, std::span<const Document> pods,
                        std::optional<std::vector<Document>> events, Time now);

}  // namespace whelk::mocks::internal
