#include <algorithm>
#include <cctype>
#include <ctime>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/kubectl/printers.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// Returns the width in characters, not bytes.
std::size_t Width(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// Returns the reason why the pod's containers are not running, if given, and otherwise its phase.
std::string PodStatus(const Document& pod) {
  const auto waiting = pod.Find("status.initContainerStatuses[*].state.waiting");
  if (!waiting.empty()) return fmt::format("Init:0/{}", waiting.size());
  return pod.Text("status.containerStatuses[0].state.*.reason", pod.Text("status.phase"));
}

std::vector<Cell> NodeCells(const Document& node, const std::string& age) {
  const bool ready = node.Text("status.conditions[?(@.type=='Ready')].status") == "True";
  const std::string internal =
      node.Text("status.addresses[?(@.type=='InternalIP')].address", kAbsent);
  return {{"NAME", node.Text("metadata.name")},
          {"STATUS", ready ? "Ready" : "NotReady"},
          {"ROLES", Roles(node)},
          {"AGE", age},
          {"VERSION", node.Text("status.nodeInfo.kubeletVersion")},
          {"INTERNAL-IP", Split(internal, ',')[0], true},
          {"EXTERNAL-IP", kAbsent, true},
          {"OS-IMAGE", node.Text("status.nodeInfo.osImage"), true},
          {"KERNEL-VERSION", node.Text("status.nodeInfo.kernelVersion"), true},
          {"CONTAINER-RUNTIME", node.Text("status.nodeInfo.containerRuntimeVersion"), true}};
}

std::vector<Cell> PodCells(const Document& pod, const std::string& age) {
  const std::string statuses = "status['containerStatuses','initContainerStatuses']";
  return {{"NAME", pod.Text("metadata.name")},
          {"READY", fmt::format("{}/{}", pod.Find(statuses + "[?(@.ready==true)]").size(),
                                pod.Find("spec['containers','initContainers'][*]").size())},
          {"STATUS", PodStatus(pod)},
          {"RESTARTS", std::to_string(pod.Find(statuses + "[?(@.restartCount>0)]").size())},
          {"AGE", age},
          {"IP", kAbsent, true},
          {"NODE", pod.Text("spec.nodeName", kAbsent), true},
          {"NOMINATED NODE", kAbsent, true},
          {"READINESS GATES", kAbsent, true}};
}

std::vector<Cell> EventCells(const Document& event, const std::string& age) {
  return {{"LAST SEEN", age},
          {"TYPE", event.Text("type")},
          {"REASON", event.Text("reason")},
          {"OBJECT", "pod/" + event.Text("involvedObject.name")},
          {"SUBOBJECT", "", true},
          {"SOURCE", "", true},
          {"MESSAGE", event.Text("message")},
          {"FIRST SEEN", age, true},
          {"COUNT", event.Text("count"), true},
          {"NAME", event.Text("metadata.name"), true}};
}

// Applies kubectl's display options to the row that the server provides.
std::vector<Cell> StyledCells(const Document& object, const TableStyle& style, Time now) {
  std::vector<Cell> cells;
  if (style.namespaces && object.Text("kind") != "Node") {
    cells.push_back({"NAMESPACE", object.Text("metadata.namespace")});
  }
  for (Cell& cell : CellsOf(object, now)) {
    if (style.kinds && cell.header == "NAME") cell.text = QualifiedName(object);
    if (style.wide || !cell.wide) cells.push_back(std::move(cell));
  }
  if (style.labels) cells.push_back({"LABELS", Labels(object, ",")});
  return cells;
}

}  // namespace

std::string Aligned(const std::vector<Row>& rows, std::size_t gap, std::size_t least) {
  std::vector<std::size_t> widths;
  std::string text;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const std::size_t columns = row->size() - 1;
    widths.resize(std::min(widths.size(), columns));
    for (std::size_t at = widths.size(); at < columns; ++at) {
      std::size_t& width = widths.emplace_back(least);
      for (auto below = row; below != rows.end() && below->size() > at + 1; ++below) {
        width = std::max(width, Width((*below)[at]) + gap);
      }
    }
    for (std::size_t at = 0; at < columns; ++at) {
      text += (*row)[at] + std::string(widths[at] - Width((*row)[at]), ' ');
    }
    text += row->back() + "\n";
  }
  return text;
}

std::string Age(const std::string& timestamp, Time now) {
  std::tm utc{};
  strptime(timestamp.c_str(), "%Y-%m-%dT%H:%M:%SZ", &utc);
  const auto seconds = now.time_since_epoch() / std::chrono::seconds(1) - timegm(&utc);
  const auto minutes = seconds / 60;
  const auto hours = minutes / 60;
  const auto both = [](auto large, char large_unit, auto small, char small_unit) {
    return fmt::format("{}{}", large, large_unit) +
           (small == 0 ? "" : fmt::format("{}{}", small, small_unit));
  };
  if (seconds < 0) return "<invalid>";
  if (minutes < 2) return fmt::format("{}s", seconds);
  if (hours < 3) return both(minutes, 'm', minutes < 10 ? seconds % 60 : 0, 's');
  if (hours < 48) return both(hours, 'h', hours < 8 ? minutes % 60 : 0, 'm');
  const auto days = hours / 24;
  if (days < 730) return both(days, 'd', days < 8 ? hours % 24 : 0, 'h');
  return both(days / 365, 'y', days / 365 < 8 ? days % 365 : 0, 'd');
}

std::string Labels(const Document& object, std::string_view separator) {
  Row pairs;
  for (const Document& map : object.Find("metadata.labels")) {
    for (const auto& [key, value] : map.Members()) pairs.push_back(key + "=" + value.Text());
  }
  return pairs.empty() ? kAbsent : Join(pairs, separator);
}

std::string Roles(const Document& node) {
  constexpr std::string_view kPrefix = "node-role.kubernetes.io/";
  Row roles;
  for (const std::string& label : Split(Labels(node, ","), ',')) {
    if (label.starts_with(kPrefix)) roles.push_back(Split(label, '=')[0].substr(kPrefix.size()));
  }
  return roles.empty() ? kAbsent : Join(roles, ",");
}

std::vector<Cell> CellsOf(const Document& object, Time now) {
  const std::string kind = object.Text("kind");
  const std::string age = Age(object.Text("metadata.creationTimestamp"), now);
  if (kind == "Event") return EventCells(object, age);
  return kind == "Node" ? NodeCells(object, age) : PodCells(object, age);
}

std::string QualifiedName(const Document& object) {
  std::string kind = object.Text("kind");
  kind[0] = static_cast<char>(std::tolower(kind[0]));
  return kind + "/" + object.Text("metadata.name");
}

std::string Table(std::span<const Document> objects, const TableStyle& style, Time now) {
  std::vector<Row> rows(1);
  for (const Document& object : objects) {
    rows[0].clear();
    rows.emplace_back();
    for (const Cell& cell : StyledCells(object, style, now)) {
      rows.front().push_back(cell.header);
      rows.back().push_back(cell.text);
    }
  }
  if (!style.headers) rows.erase(rows.begin());
  return Aligned(rows);
}

std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers) {
  if (spec.empty()) throw Error("custom-columns format specified but no custom columns given");
  std::vector<Row> rows(objects.size() + 1);
  for (const std::string& column : Split(spec, ',')) {
    const std::size_t colon = column.find(':');
    if (colon == std::string::npos) {
      throw Error(fmt::format(
          "unexpected custom-columns spec: {}, expected <header>:<json-path-expr>", column));
    }
    rows[0].push_back(column.substr(0, colon));
    for (std::size_t at = 0; at < objects.size(); ++at) {
      rows[at + 1].push_back(objects[at].Text(column.substr(colon + 1), kAbsent));
    }
  }
  if (!headers) rows.erase(rows.begin());
  return Aligned(rows);
}

}  // namespace whelk::mocks::internal
