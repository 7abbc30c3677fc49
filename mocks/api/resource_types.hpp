// The resource types that every real API server has, under the names that kubectl accepts.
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

// By short name, singular or plural, in any case. A suffix such as ".apps" is ignored.
std::optional<ResourceType> FindResourceType(std::string_view name);

}  // namespace whelk::mocks::internal
