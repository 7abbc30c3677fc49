// Streams a JSON document to a visitor, value by value, without keeping the document in memory.
#pragma once

#include <string_view>

#include <whelk/rates/parse/input.hpp>

namespace whelk::rates {

struct JsonValue {
  enum class Type { kObject, kArray, kString, kNumber, kBoolean };

  Type type = Type::kObject;
  // A string's content, or a number as it was written.
  std::string_view text{};
};

// A path has the form "pods[].cpu.time". The path of the document itself is empty.
class JsonVisitor {
 public:
  virtual ~JsonVisitor() = default;

  // Called for each value except null. An object or array is visited before its members.
  virtual void Visit(std::string_view path, const JsonValue& value) = 0;

  // Called after the members of each object.
  virtual void EndObject(std::string_view path) = 0;
};

// Throws an Error with the line number unless the input is exactly one complete document.
void WalkJson(Input& input, JsonVisitor& visitor);

// If `path` starts with `prefix`, removes the prefix and returns true.
bool ConsumePrefix(std::string_view& path, std::string_view prefix);

// Returns the value's text. Throws an Error with the line number if the value has another type.
std::string_view RequireType(JsonValue::Type type, std::string_view path, const JsonValue& value,
                             const Input& input);

}  // namespace whelk::rates
