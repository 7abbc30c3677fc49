// Reads the fields of API objects. A field that is missing or has another type reads as empty.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// A path is keys separated by dots, such as "status.phase". The empty path is the value itself.
const nlohmann::json& At(const nlohmann::json& value, std::string_view path);
bool Has(const nlohmann::json& value, std::string_view path);
// A number or a boolean is written as in JSON. Empty text also gives `otherwise`.
std::string TextAt(const nlohmann::json& value, std::string_view path,
                   std::string_view otherwise = "");
std::int64_t NumberAt(const nlohmann::json& value, std::string_view path,
                      std::int64_t otherwise = 0);
bool IsTrueAt(const nlohmann::json& value, std::string_view path);
std::span<const nlohmann::json> ItemsAt(const nlohmann::json& value, std::string_view path);
StringMap MapAt(const nlohmann::json& value, std::string_view path);

// Returns the first item of the list at `path` whose `key` is `wanted`, or null.
const nlohmann::json& ItemWith(const nlohmann::json& value, std::string_view path,
                               std::string_view key, std::string_view wanted);

// Returns the entry of status.conditions with this type, or null.
const nlohmann::json& ConditionOf(const nlohmann::json& object, std::string_view type);
bool ConditionHolds(const nlohmann::json& object, std::string_view type);

// Returns the group in the object's apiVersion, which is empty for the core group.
std::string ApiGroupOf(const nlohmann::json& object);
// Returns the kind in lower case with its group, such as "pod" or "deployment.apps".
std::string QualifiedKind(const nlohmann::json& object);

// Returns the status of a pod's container of any sort, or null.
const nlohmann::json& StatusOfContainer(const nlohmann::json& pod, std::string_view name);

// A pod without a phase is Running, or Pending if it has no node, as one that is made in C++.
std::string PhaseOf(const nlohmann::json& pod);

// Returns compact JSON. Invalid UTF-8 is replaced.
std::string Serialized(const nlohmann::json& value);

// Formats a number of cores as the API does: "2" or "1500m".
std::string CpuQuantity(double cores);
// Formats a time as the API does: "2026-01-01T00:00:00Z".
std::string Timestamp(Time time);

}  // namespace whelk::mocks::internal
