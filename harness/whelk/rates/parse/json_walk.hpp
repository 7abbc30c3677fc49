// Visits the values of a JSON document as they stream past, and keeps none of them.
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

// A path reads as "pods[].cpu.time", and is empty for the document itself.
class JsonVisitor {
 public:
  virtual ~JsonVisitor() = default;

  // Called for each value but null. An object or array comes before its members.
  virtual void Visit(std::string_view path, const JsonValue& value) = 0;

  // Called after the members of each object.
  virtual void Leave(std::string_view path) = 0;
};

// Throws an Error, with the line, unless the input is one whole document.
void WalkJson(Input& input, JsonVisitor& visitor);

// Removes `prefix` from `path`, if that starts with it.
bool Descend(std::string_view& path, std::string_view prefix);

// Throws an Error, with the line, unless the value is of that type. Returns its text.
std::string_view Require(JsonValue::Type type, std::string_view path, const JsonValue& value,
                         const Input& input);

}  // namespace whelk::rates
