#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <map>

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

std::optional<double> ParseQuantity(std::string_view text) {
  static const std::map<std::string_view, double> units = {
      {"", 1},        {"n", 1e-9},    {"u", 1e-6},    {"m", 1e-3},   {"k", 1e3},     {"M", 1e6},
      {"G", 1e9},     {"T", 1e12},    {"P", 1e15},    {"E", 1e18},   {"Ki", 0x1p10}, {"Mi", 0x1p20},
      {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"Pi", 0x1p50}, {"Ei", 0x1p60}};
  const std::size_t end = text.find_last_of(".0123456789") + 1;
  const auto number = ParseNumber<double>(text.substr(0, end));
  const auto unit = units.find(text.substr(end));
  if (!number || unit == units.end() || !std::isfinite(*number * unit->second)) return std::nullopt;
  // Division is exact where a product with 0.001 is not.
  return unit->second < 1 ? *number / std::round(1 / unit->second) : *number * unit->second;
}

std::string Timestamp(Time time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
  return fmt::format("{:%FT%TZ}", fmt::gmtime(seconds.count()));
}

std::optional<Time> ParseTimestamp(std::string_view text) {
  const std::string terminated(text);
  std::tm utc{};
  const char* rest = strptime(terminated.c_str(), "%Y-%m-%dT%H:%M:%S", &utc);
  // A count of nanoseconds has room for the years from 1678 to 2261.
  if (rest == nullptr || utc.tm_year < 0 || utc.tm_year > 300) return std::nullopt;
  Time time{std::chrono::seconds(timegm(&utc))};
  if (*rest == '.') {
    Duration place = std::chrono::milliseconds(100);
    for (++rest; *rest >= '0' && *rest <= '9'; ++rest, place /= 10) time += place * (*rest - '0');
  }
  rest = strptime(rest, "%z", &utc);
  if (rest == nullptr || *rest != '\0') return std::nullopt;
  return time - std::chrono::seconds(utc.tm_gmtoff);
}

}  // namespace whelk::mocks::internal
