// A JSON document that the mock kubectl queries and prints with jsonpath.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <whelk/mocks/kubectl/jsonpath.hpp>

namespace whelk::mocks::internal {

// A Document is cheap to copy. Every failure throws an Error, with kubectl's message if it has one.
class Document {
 public:
  static Document Parse(std::string_view text);

  // `value` must outlive the result, and whatever is found in it.
  static Document Borrow(const nlohmann::json& value);

  // Returns the `List` object in which kubectl wraps several objects.
  static Document ListOf(std::span<const Document> items);

  // Returns what `-o jsonpath` prints.
  std::string Render(const jsonpath::Template& actions) const;

  // Find returns the values at a path such as ".spec.containers[*].name".
  // Text joins them with commas.
  std::vector<Document> Find(std::string_view path) const;
  std::string Text(std::string_view path, std::string_view otherwise = "") const;

  // Returns the members of an object, sorted by key.
  std::vector<std::pair<std::string, Document>> Members() const;

  // Returns a string without quotes, and any other value as compact JSON.
  std::string Text() const;

  // Returns a copy of an object without metadata.managedFields.
  Document WithoutManagedFields() const;

  const nlohmann::json& value() const { return *value_; }

  // Compares numbers by value, and strings by their bytes.
  bool operator<(const Document& other) const;

 private:
  explicit Document(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}

  std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace whelk::mocks::internal
