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

// Returns the status of a pod's container of any sort, or null.
const nlohmann::json& StatusOfContainer(const nlohmann::json& pod, std::string_view name);

// A pod without a phase is Running, or Pending if it has no node, as one that is made in C++.
std::string PhaseOf(const nlohmann::json& pod);

// Returns compact JSON. Invalid UTF-8 is replaced.
std::string Serialized(const nlohmann::json& value);

// Parses a quantity such as "2", "500m" or "16Gi".
std::optional<double> ParseQuantity(std::string_view text);

// Formats a time as the API does: "2026-01-01T00:00:00Z".
std::string Timestamp(Time time);
// Parses an RFC 3339 time, with any fraction and offset.
std::optional<Time> ParseTimestamp(std::string_view text);

}  // namespace whelk::mocks::internal
