#include <algorithm>
#include <cmath>

#include <fmt/chrono.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {

using nlohmann::json;

namespace {

const json& NullValue() {
  static const json null;
  return null;
}

}  // namespace

const json& At(const json& value, std::string_view path) {
  const json* field = &value;
  while (!path.empty()) {
    const std::string_view key = path.substr(0, path.find('.'));
    const auto member = field->find(key);
    if (member == field->end()) return NullValue();
    field = &*member;
    path.remove_prefix(std::min(path.size(), key.size() + 1));
  }
  return *field;
}

bool Has(const json& value, std::string_view path) { return !At(value, path).is_null(); }

std::string TextAt(const json& value, std::string_view path, std::string_view otherwise) {
  const json& field = At(value, path);
  if (field.is_number() || field.is_boolean()) return field.dump();
  const auto* text = field.get_ptr<const std::string*>();
  return text == nullptr || text->empty() ? std::string(otherwise) : *text;
}

std::int64_t NumberAt(const json& value, std::string_view path, std::int64_t otherwise) {
  const json& field = At(value, path);
  return field.is_number_integer() ? field.get<std::int64_t>() : otherwise;
}

bool IsTrueAt(const json& value, std::string_view path) { return At(value, path) == true; }

std::span<const json> ItemsAt(const json& value, std::string_view path) {
  const auto* items = At(value, path).get_ptr<const json::array_t*>();
  return items == nullptr ? std::span<const json>() : *items;
}

StringMap MapAt(const json& value, std::string_view path) {
  StringMap map;
  if (const auto* members = At(value, path).get_ptr<const json::object_t*>()) {
    for (const auto& [key, member] : *members) map.emplace(key, TextAt(member, ""));
  }
  return map;
}

const json& ItemWith(const json& value, std::string_view path, std::string_view key,
                     std::string_view wanted) {
  for (const json& item : ItemsAt(value, path)) {
    if (TextAt(item, key) == wanted) return item;
  }
  return NullValue();
}

const json& ConditionOf(const json& object, std::string_view type) {
  return ItemWith(object, "status.conditions", "type", type);
}

bool ConditionHolds(const json& object, std::string_view type) {
  return TextAt(ConditionOf(object, type), "status") == "True";
}

std::string ApiGroupOf(const json& object) {
  const std::vector<std::string> parts = Split(TextAt(object, "apiVersion"), '/');
  return parts.size() > 1 ? parts[0] : "";
}

std::string QualifiedKind(const json& object) {
  const std::string group = ApiGroupOf(object);
  return Lowercase(TextAt(object, "kind")) + (group.empty() ? "" : "." + group);
}

const json& StatusOfContainer(const json& pod, std::string_view name) {
  for (const char* list : {"status.containerStatuses", "status.initContainerStatuses",
                           "status.ephemeralContainerStatuses"}) {
    if (const json& status = ItemWith(pod, list, "name", name); !status.is_null()) return status;
  }
  return NullValue();
}

std::string PhaseOf(const json& pod) {
  return TextAt(pod, "status.phase", TextAt(pod, "spec.nodeName").empty() ? "Pending" : "Running");
}

std::string Serialized(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string CpuQuantity(double cores) {
  const auto thousandths = std::llround(cores * 1000);
  return thousandths % 1000 == 0 ? std::to_string(thousandths / 1000)
                                 : fmt::format("{}m", thousandths);
}

std::string Timestamp(Time time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
  return fmt::format("{:%FT%TZ}", fmt::gmtime(seconds.count()));
}

}  // namespace whelk::mocks::internal
