#include <nlohmann/json.hpp>

#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/mocks/kubectl/jsonpath_evaluator.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/json_depth.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {

using nlohmann::json;

Document Document::Parse(std::string_view text) {
  constexpr std::size_t kDeepest = 256;
  if (JsonDepth(text) > kDeepest) throw Error("the document is nested too deep");
  json value = json::parse(text, nullptr, false);
  if (value.is_discarded()) throw Error("the document is not JSON");
  return Document(std::make_shared<const json>(std::move(value)));
}

Document Document::Borrow(const json& value) {
  return Document({std::shared_ptr<const json>(), &value});
}

Document Document::WithoutManagedFields() const {
  json object = *value_;
  object["metadata"].erase("managedFields");
  return Document(std::make_shared<const json>(std::move(object)));
}

Document Document::ListOf(std::span<const Document> items) {
  json list = {{"apiVersion", "v1"},
               {"items", json::array()},
               {"kind", "List"},
               {"metadata", {{"resourceVersion", ""}}}};
  for (const Document& item : items) list["items"].push_back(*item.value_);
  return Document(std::make_shared<const json>(std::move(list)));
}

std::string Document::Render(const jsonpath::Template& actions) const {
  return jsonpath::Evaluate(actions, *value_);
}

std::vector<Document> Document::Find(std::string_view path) const {
  const jsonpath::Template actions = jsonpath::Parse(jsonpath::Braced(path));
  std::vector<Document> found;
  jsonpath::ForEachMatch(actions.front(), *value_, [&](const json& value) {
    // A value that is not structured may be a literal, which is not part of the document.
    found.push_back(value.is_structured() ? Document({value_, &value})
                                          : Document(std::make_shared<const json>(value)));
  });
  return found;
}

std::string Document::Text(std::string_view path, std::string_view otherwise) const {
  std::vector<std::string> texts;
  for (const Document& value : Find(path)) texts.push_back(value.Text());
  return texts.empty() ? std::string(otherwise) : Join(texts, ",");
}

std::vector<std::pair<std::string, Document>> Document::Members() const {
  std::vector<std::pair<std::string, Document>> members;
  for (const auto& member : value_->items()) {
    members.emplace_back(member.key(), Document({value_, &member.value()}));
  }
  return members;
}

std::string Document::Text() const { return PlainText(*value_); }
bool Document::operator<(const Document& other) const { return *value_ < *other.value_; }

}  // namespace whelk::mocks::internal
