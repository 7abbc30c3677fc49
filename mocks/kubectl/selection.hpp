// Fetches the objects that the operands and flags of `get` and `describe` select.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/api/resource_types.hpp>
#include <whelk/mocks/kubectl/session.hpp>

namespace whelk::mocks::internal {

inline constexpr std::string_view kTypesHint =
    R"(Use "kubectl api-resources" for a complete list of supported resources.)";

struct Selection {
  std::vector<Document> objects{};
  // Whether exactly one object was requested by name.
  bool single = false;
  bool several_types = false;
  // With -A, the first namespaced type and all after it have a NAMESPACE column.
  std::set<const ResourceType*> with_namespaces{};
  // The messages for stderr: one for an empty result, and those of the requests that failed.
  std::string nothing{};
  std::string errors{};
  // The API path that lists the last resource type.
  std::string path{};
};

Selection Select(Session& session);

}  // namespace whelk::mocks::internal
