#include <algorithm>
#include <cctype>
#include <ctime>
#include <utility>

#include <fmt/core.h>

#include <whelk/mocks/printers.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using Row = std::vector<std::string>;
// Headers, each with its cell.
using Cells = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view kAbsent = "<none>";

std::string Aligned(const std::vector<Row>& rows, std::size_t gap = 3) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(row.size(), 6);
    for (std::size_t at = 0; at < row.size(); ++at) {
      widths[at] = std::max(widths[at], row[at].size() + gap);
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t at = 0; at + 1 < row.size(); ++at) {
      text += fmt::format("{:{}}", row[at], widths[at]);
    }
    text += row.back() + "\n";
  }
  return text;
}

// "45s", "3m20s", "16m", "5h10m", "3d4h": the older, the coarser.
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
  return both(hours / 24, 'd', hours / 24 < 8 ? hours % 24 : 0, 'h');
}

// KEY=VALUE for each member of the object at `path`.
std::string Pairs(const Document& object, std::string_view path, std::string_view separator) {
  Row pairs;
  for (const Document& map : object.Find(path)) {
    for (const auto& [key, value] : map.Members()) pairs.push_back(key + "=" + value.Text());
  }
  return pairs.empty() ? std::string(kAbsent) : Join(pairs, separator);
}

std::string Roles(const Document& node) {
  constexpr std::string_view kPrefix = "node-role.kubernetes.io/";
  Row roles;
  for (const std::string& label : Split(Pairs(node, "metadata.labels", ","), ',')) {
    if (label.starts_with(kPrefix)) roles.push_back(Split(label, '=')[0].substr(kPrefix.size()));
  }
  return roles.empty() ? std::string(kAbsent) : Join(roles, ",");
}

Cells NodeCells(const Document& node, const std::string& age, bool wide) {
  const bool ready = node.Text("status.conditions[?(@.type=='Ready')].status") == "True";
  Cells cells = {{"STATUS", ready ? "Ready" : "NotReady"},
                 {"ROLES", Roles(node)},
                 {"AGE", age},
                 {"VERSION", node.Text("status.nodeInfo.kubeletVersion")}};
  if (!wide) return cells;
  const std::string internal =
      node.Text("status.addresses[?(@.type=='InternalIP')].address", kAbsent);
  cells.emplace_back("INTERNAL-IP", Split(internal, ',')[0]);
  cells.emplace_back("EXTERNAL-IP", kAbsent);
  cells.emplace_back("OS-IMAGE", node.Text("status.nodeInfo.osImage"));
  cells.emplace_back("KERNEL-VERSION", node.Text("status.nodeInfo.kernelVersion"));
  cells.emplace_back("CONTAINER-RUNTIME", node.Text("status.nodeInfo.containerRuntimeVersion"));
  return cells;
}

Cells PodCells(const Document& pod, const std::string& age, bool wide) {
  const std::string statuses = "status['containerStatuses','initContainerStatuses']";
  const std::string phase = pod.Text("status.phase");
  Cells cells = {{"READY", fmt::format("{}/{}", pod.Find(statuses + "[?(@.ready==true)]").size(),
                                       pod.Find("spec['containers','initContainers'][*]").size())},
                 {"STATUS", phase == "Succeeded" ? "Completed" : phase},
                 {"RESTARTS", std::to_string(pod.Find(statuses + "[?(@.restartCount>0)]").size())},
                 {"AGE", age}};
  if (!wide) return cells;
  cells.emplace_back("IP", kAbsent);
  cells.emplace_back("NODE", pod.Text("spec.nodeName", kAbsent));
  cells.emplace_back("NOMINATED NODE", kAbsent);
  cells.emplace_back("READINESS GATES", kAbsent);
  return cells;
}

Cells CellsOf(const Document& object, const TableStyle& style, Time now) {
  const std::string kind = object.Text("kind");
  const std::string age = Age(object.Text("metadata.creationTimestamp"), now);
  Cells cells;
  if (style.namespaces && kind != "Node") {
    cells.emplace_back("NAMESPACE", object.Text("metadata.namespace"));
  }
  Cells own;
  if (kind == "Event") {
    own = {{"LAST SEEN", age},
           {"TYPE", object.Text("type")},
           {"REASON", object.Text("reason")},
           {"OBJECT", "pod/" + object.Text("involvedObject.name")},
           {"MESSAGE", object.Text("message")}};
  } else {
    cells.emplace_back("NAME", style.kinds ? QualifiedName(object) : object.Text("metadata.name"));
    own = kind == "Node" ? NodeCells(object, age, style.wide) : PodCells(object, age, style.wide);
  }
  cells.insert(cells.end(), own.begin(), own.end());
  if (style.labels) cells.emplace_back("LABELS", Pairs(object, "metadata.labels", ","));
  return cells;
}

std::string ContainersDescription(const Document& pod, std::string_view title,
                                  const std::string& key) {
  std::string text;
  for (const Document& container : pod.Find("spec." + key + "[*]")) {
    text += fmt::format("  {}:\n    Image:  {}\n", container.Text("name"), container.Text("image"));
    for (const auto& [heading, path] : {std::pair{"Limits", "resources.limits.cpu"},
                                        std::pair{"Requests", "resources.requests.cpu"}}) {
      const std::string cores = container.Text(path);
      if (!cores.empty()) text += fmt::format("    {}:\n      cpu:  {}\n", heading, cores);
    }
  }
  return text.empty() ? "" : fmt::format("{}:\n{}", title, text);
}

}  // namespace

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
    for (const auto& [header, cell] : CellsOf(object, style, now)) {
      rows.front().push_back(header);
      rows.back().push_back(cell);
    }
  }
  if (!style.headers) rows.erase(rows.begin());
  return Aligned(rows);
}

std::string CustomTable(std::span<const Document> objects, std::string_view spec, bool headers) {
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

std::string Description(const Document& object) {
  const auto line = [](std::string_view title, std::string_view value) {
    return fmt::format("{:14}{}\n", title, value);
  };
  const std::string next_line = "\n" + std::string(14, ' ');
  const std::string name = line("Name:", object.Text("metadata.name"));
  const std::string labels = line("Labels:", Pairs(object, "metadata.labels", next_line));
  if (object.Text("kind") == "Pod") {
    return name + line("Namespace:", object.Text("metadata.namespace")) +
           line("Node:", object.Text("spec.nodeName", kAbsent)) + labels +
           line("Status:", object.Text("status.phase")) +
           ContainersDescription(object, "Init Containers", "initContainers") +
           ContainersDescription(object, "Containers", "containers") +
           line("QoS Class:", object.Text("status.qosClass"));
  }
  std::string text = name + line("Roles:", Roles(object)) + labels + "Conditions:\n" +
                     line("  Ready", object.Text("status.conditions[0].status")) + "Addresses:\n";
  for (const Document& address : object.Find("status.addresses[*]")) {
    text += line("  " + address.Text("type") + ":", address.Text("address"));
  }
  return text + "Capacity:\n" + line("  cpu:", object.Text("status.capacity.cpu"));
}

std::string EventsDescription(std::span<const Document> events, Time now) {
  if (events.empty()) return fmt::format("{:14}{}\n", "Events:", kAbsent);
  std::vector<Row> rows = {{"Type", "Reason", "Age", "Message"},
                           {"----", "------", "----", "-------"}};
  for (const Document& event : events) {
    rows.push_back({event.Text("type"), event.Text("reason"), Age(event.Text("lastTimestamp"), now),
                    event.Text("message")});
  }
  return "Events:\n" + Indent(Aligned(rows, 2), "  ");
}

}  // namespace whelk::mocks::internal
