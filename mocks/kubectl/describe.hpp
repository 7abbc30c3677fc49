// What `kubectl describe` prints.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

// Of a pod, or of a node with the `pods` that have not ended on it. `events` is none if they were
// not asked for.
std::string Description(const Document& object, std::span<const Document> pods,
                        std::optional<std::vector<Document>> events, Time now);

}  // namespace whelk::mocks::internal
