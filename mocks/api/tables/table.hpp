// Builds the rows that the API server gives for `kubectl get`'s default output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <whelk/mocks/api/resource_types.hpp>
#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

inline constexpr const char* kAbsent = "<none>";

struct Cell {
  std::string header{};
  std::string text{};
  // Whether the cell is shown only with `-o wide`.
  bool wide = false;
};

// Every object of one type and version has the same headers. Throws a NotModelled for a built-in
// type whose columns the model lacks.
std::vector<Cell> CellsOf(const ResourceType& type, const nlohmann::json& object, Time now);

// Formats a duration with decreasing precision: "45s", "3m20s", "16m", "5h10m", "3d4h", "2y9d".
std::string HumanDuration(Duration duration);
// Returns "<unknown>" for an empty timestamp, and for Go's zero time.
std::string Age(const std::string& timestamp, Time now);

// Returns a node's roles, or kAbsent.
std::string Roles(const nlohmann::json& node);

}  // namespace whelk::mocks::internal
