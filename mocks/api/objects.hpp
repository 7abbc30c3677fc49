// Converts the model's nodes, pods and events to Kubernetes API objects in JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

struct Object {
  std::string json{};
  StringMap labels{};
  // The fields that a field selector can use.
  // They always include metadata.name and metadata.namespace.
  StringMap fields{};
};

// Formats a time as the API does: "2026-01-01T00:00:00Z".
std::string Timestamp(Time time);

// Returns all "nodes", "pods" or "events", sorted by namespace and name.
std::vector<Object> ObjectsOf(const Cluster& cluster, std::string_view resource);

// Returns the keys that a field selector can use for "nodes", "pods" or "events".
StringMap SelectableFields(std::string_view resource);

// Returns a Status object that reports a failure.
std::string StatusJson(int code, std::string_view reason, std::string_view message);

}  // namespace whelk::mocks::internal
