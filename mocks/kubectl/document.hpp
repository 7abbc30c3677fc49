// A JSON value that is read through jsonpath, as kubectl reads what the API server sends.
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

// What Go's %q prints.
std::string GoQuoted(std::string_view text);

// Cheap to copy. Every failure is an Error, in kubectl's words where it has some.
class Document {
 public:
  static Document Parse(std::string_view text);

  // The `List` that kubectl wraps several objects in.
  static Document ListOf(std::span<const Document> items);

  // What `-o jsonpath` prints. The work is limited, so any template ends.
  std::string Render(const jsonpath::Template& actions) const;

  // What a path such as ".spec.containers[*].name" finds: the values; their text, joined by commas.
  std::vector<Document> Find(std::string_view path) const;
  std::string Text(std::string_view path, std::string_view otherwise = "") const;

  // The members of an object, in order of their keys.
  std::vector<std::pair<std::string, Document>> Members() const;

  // A string as it is, and anything else as compact JSON.
  std::string Text() const;

  // What `-o json` prints.
  std::string Indented() const;

  // What Go's %#v prints, as some errors do.
  std::string GoSyntax() const;

  // Numbers by value, and strings by their bytes.
  bool operator<(const Document& other) const;

 private:
  explicit Document(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}

  std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace whelk::mocks::internal
