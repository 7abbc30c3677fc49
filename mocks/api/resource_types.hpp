// Looks up Kubernetes's built-in resource types by the names that kubectl accepts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace whelk::mocks::internal {

struct ResourceType {
  std::string plural{};
  // Empty for the core group.
  std::string group{};
  bool namespaced = true;
};

// Accepts the short, singular or plural name, in any case. A suffix such as ".apps" is ignored.
std::optional<ResourceType> FindResourceType(std::string_view name);

}  // namespace whelk::mocks::internal
