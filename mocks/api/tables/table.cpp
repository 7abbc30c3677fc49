#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

// A cell is empty if its value is missing or is not of the column's type.
std::string CustomCell(const json& column, const RowSource& row) {
  std::vector<Document> found;
  try {
    found = Document::Borrow(row.object).Find(TextAt(column, "jsonPath"));
  } catch (const Error&) {
    return "";
  }
  if (found.empty()) return "";
  const json& value = found[0].value();
  const std::string type = TextAt(column, "type", "string");
  if (type == "date" && value.is_string()) {
    return Age(found[0].Text(), row.now);
  }
  if (type == "integer" && value.is_number()) return std::to_string(value.get<std::int64_t>());
  if (type == "string" && value.is_null()) return "<no value>";
  const bool fits = type == "string" || (type == "number" && value.is_number()) ||
                    (type == "boolean" && value.is_boolean());
  return fits ? found[0].Text() : "";
}

Cells CustomCells(const ResourceType& type, const RowSource& row) {
  Cells cells = {row.NameCell()};
  if (type.definition) {
    const json& version = ItemWith(type.definition->content, "spec.versions", "name",
                                   Split(row.Text("apiVersion"), '/').back());
    for (const json& column : ItemsAt(version, "additionalPrinterColumns")) {
      cells.push_back(
          {TextAt(column, "name"), CustomCell(column, row), NumberAt(column, "priority") != 0});
    }
  }
  if (cells.size() == 1) cells.push_back(row.AgeCell());
  return cells;
}

std::string RequirementText(const json& expression) {
  const std::string key = TextAt(expression, "key");
  const std::string relation = TextAt(expression, "operator");
  if (relation == "Exists" || relation == "DoesNotExist")
    return relation == "Exists" ? key : "!" + key;
  Texts values = RowSource{expression, {}}.Each("values");
  std::ranges::sort(values);
  return fmt::format("{} {} ({})", key, Lowercase(relation), Join(values, ","));
}

}  // namespace

Texts RowSource::Each(std::string_view list, std::string_view path) const {
  Texts texts;
  for (const json& item : ItemsAt(object, list)) texts.push_back(TextAt(item, path));
  std::erase(texts, "");
  return texts;
}

std::string Listed(const Texts& texts, std::string_view otherwise) {
  return texts.empty() ? std::string(otherwise) : Join(texts, ",");
}

std::string LabelsText(const json& labels) { return SelectorText({{"matchLabels", labels}}); }

std::string SelectorText(const json& selector) {
  std::multimap<std::string, std::string> by_key;
  for (const auto& [key, value] : MapAt(selector, "matchLabels"))
    by_key.emplace(key, key + "=" + value);
  for (const json& expression : ItemsAt(selector, "matchExpressions")) {
    by_key.emplace(TextAt(expression, "key"), RequirementText(expression));
  }
  Texts requirements;
  for (const auto& entry : by_key) requirements.push_back(entry.second);
  return Listed(requirements);
}

std::string HumanDuration(Duration duration) {
  const auto seconds = duration / std::chrono::seconds(1);
  const auto minutes = seconds / 60;
  const auto hours = minutes / 60;
  const auto both = [](auto large, char large_unit, auto small, char small_unit) {
    return fmt::format("{}{}", large, large_unit) +
           (small == 0 ? "" : fmt::format("{}{}", small, small_unit));
  };
  if (seconds < 0) return seconds == -1 ? "0s" : "<invalid>";
  if (minutes < 2) return fmt::format("{}s", seconds);
  if (hours < 3) return both(minutes, 'm', minutes < 10 ? seconds % 60 : 0, 's');
  if (hours < 48) return both(hours, 'h', hours < 8 ? minutes % 60 : 0, 'm');
  const auto days = hours / 24;
  if (days < 730) return both(days, 'd', days < 8 ? hours % 24 : 0, 'h');
  return both(days / 365, 'y', days / 365 < 8 ? days % 365 : 0, 'd');
}

std::string Age(const std::string& timestamp, Time now) {
  if (timestamp.empty() || timestamp.starts_with("0001-")) return "<unknown>";
  const std::optional<Time> time = ParseTimestamp(timestamp);
  return time ? HumanDuration(now - *time) : "<invalid>";
}

std::vector<Cell> CellsOf(const ResourceType& type, const json& object, Time now) {
  static const RowMakers makers = [] {
    RowMakers all;
    for (const auto part :
         {NodeRows, WorkloadRows, NetworkRows, StorageRows, ConfigurationRows, ControlRows}) {
      all.merge(part());
    }
    return all;
  }();
  if (type.custom) return CustomCells(type, {object, now});
  const auto maker = makers.find(type.plural);
  // The rows read the fields of the version that a plain cluster prefers.
  const std::string version = TextAt(object, "apiVersion");
  if (maker == makers.end() ||
      version != FindKind(BuiltInTypes(), type.group, type.kind)->ApiVersion()) {
    throw NotModelled(fmt::format("the table of {} in {}", type.plural, version));
  }
  return maker->second({object, now});
}

}  // namespace whelk::mocks::internal
