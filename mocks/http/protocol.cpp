#include <vector>

#include <nlohmann/json.hpp>

#include <whelk/mocks/kubectl/printers.hpp>
#include <whelk/mocks_http/protocol.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

json Resource(const std::string& singular, const char* kind, const char* short_name) {
  return {{"name", singular + "s"},
          {"singularName", singular},
          {"kind", kind},
          {"namespaced", singular != "node"},
          {"shortNames", json::array({short_name})},
          {"verbs", json::array({"get", "list"})}};
}

}  // namespace

std::optional<std::string> DiscoveryAt(std::string_view path) {
  if (path == "/api") return R"({"kind":"APIVersions","versions":["v1"]})";
  if (path == "/apis") return R"({"kind":"APIGroupList","apiVersion":"v1","groups":[]})";
  if (path != "/api/v1") return std::nullopt;
  const json list = {{"kind", "APIResourceList"},
                     {"groupVersion", "v1"},
                     {"resources",
                      {Resource("event", "Event", "ev"), Resource("node", "Node", "no"),
                       Resource("pod", "Pod", "po")}}};
  return list.dump();
}

std::string AsTable(std::string_view body, Time now) {
  const Document document = Document::Parse(body);
  const bool list = document.Text("kind").ends_with("List");
  json columns = json::array();
  json rows = json::array();
  for (const Document& object : list ? document.Find("items[*]") : std::vector{document}) {
    json cells = json::array();
    columns.clear();
    for (const Cell& cell : CellsOf(object, now)) {
      cells.push_back(cell.text);
      columns.push_back({{"name", cell.header},
                         {"type", "string"},
                         {"format", cell.header == "NAME" ? "name" : ""},
                         {"priority", cell.wide ? 1 : 0}});
    }
    rows.push_back({{"cells", cells}, {"object", json::parse(object.Text())}});
  }
  const json table = {{"kind", "Table"},
                      {"apiVersion", "meta.k8s.io/v1"},
                      {"columnDefinitions", columns},
                      {"rows", rows}};
  return table.dump();
}

}  // namespace whelk::mocks::internal
