// The model's nodes, pods and events as Kubernetes objects.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

struct Object {
  std::string json{};
  StringMap labels{};
  // What a field selector can ask for. Always has metadata.name and metadata.namespace.
  StringMap fields{};
};

// As the API writes a time: "2026-01-01T00:00:00Z".
std::string Timestamp(Time time);

// All "nodes", "pods" or "events", in order of namespace and name.
std::vector<Object> ObjectsOf(const Cluster& cluster, std::string_view resource);

// The field selector keys of one of those resources.
StringMap SelectableFields(std::string_view resource);

// A Status object that reports a failure.
std::string StatusJson(int code, std::string_view reason, std::string_view message);

}  // namespace whelk::mocks::internal
