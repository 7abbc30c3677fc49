// As in kubectl, each section is built from tab-separated lines, which are aligned at the end.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <ctime>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/kubectl/description.hpp>
#include <whelk/mocks/kubectl/printers.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

std::string LongDate(const std::string& timestamp) {
  std::tm utc{};
  strptime(timestamp.c_str(), "%Y-%m-%dT%H:%M:%SZ", &utc);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %T +0000", &utc)};
}

std::string Annotations(const Document& object) {
  constexpr std::size_t kWidth = 140;
  std::vector<std::string> lines;
  for (const Document& map : object.Find("metadata.annotations")) {
    for (const auto& [key, member] : map.Members()) {
      std::string value = member.Text();
      if (value.ends_with('\n')) value.pop_back();
      if (key.size() + value.size() + 2 <= kWidth && !Contains(value, "\n")) {
        lines.push_back(key + ": " + value);
        continue;
      }
      lines.push_back(key + ":");
      for (const std::string& line : Split(value, '\n')) {
        lines.push_back("  " + line.substr(0, kWidth - 2) +
                        (line.size() > kWidth - 2 ? "..." : ""));
      }
    }
  }
  return lines.empty() ? kAbsent : Join(lines, "\n\t");
}

std::string LabelsAndAnnotations(const Document& object) {
  return fmt::format("Labels:\t{}\nAnnotations:\t{}\n", Labels(object, "\n\t"),
                     Annotations(object));
}

std::string StateLines(const Document& status) {
  std::string text;
  for (const Document& state : status.Find("state.running")) {
    text = fmt::format("State:\tRunning\n  Started:\t{}\n", LongDate(state.Text("startedAt")));
  }
  for (const Document& state : status.Find("state.waiting")) {
    text = fmt::format("State:\tWaiting\n  Reason:\t{}\n", state.Text("reason"));
  }
  for (const Document& state : status.Find("state.terminated")) {
    text = fmt::format(
        "State:\tTerminated\n  Reason:\t{}\n  Exit Code:\t{}\n  Started:\t{}\n  Finished:\t{}\n",
        state.Text("reason"), state.Text("exitCode"), LongDate(state.Text("startedAt")),
        LongDate(state.Text("finishedAt")));
  }
  return text + fmt::format("Ready:\t{}\nRestart Count:\t{}\n",
                            status.Text("ready") == "true" ? "True" : "False",
                            status.Text("restartCount"));
}

// `status` is null until the pod is scheduled.
std::string ContainerLines(const Document& spec, const Document* status) {
  std::string text = fmt::format("Image:\t{}\n", spec.Text("image"));
  if (status != nullptr) {
    text = fmt::format("Container ID:\t{}\n{}Image ID:\t\n", status->Text("containerID"), text);
  }
  text += "Port:\t<none>\nHost Port:\t<none>\n";
  if (status != nullptr) text += StateLines(*status);
  for (const auto& [heading, path] : {std::pair{"Limits", "resources.limits.cpu"},
                                      std::pair{"Requests", "resources.requests.cpu"}}) {
    const std::string cores = spec.Text(path);
    if (!cores.empty()) text += fmt::format("{}:\n  cpu:\t{}\n", heading, cores);
  }
  text += "Environment:\t<none>\nMounts:\t<none>\n";
  return fmt::format("  {}:\n{}", spec.Text("name"), Indent(text, "    "));
}

// `kind` is "container" or "initContainer".
std::string ContainerSection(const Document& pod, std::string_view title, const std::string& kind) {
  const std::vector<Document> specs = pod.Find("spec." + kind + "s[*]");
  const std::vector<Document> statuses = pod.Find("status." + kind + "Statuses[*]");
  std::string text = specs.empty() ? "" : fmt::format("{}:\n", title);
  for (std::size_t at = 0; at < specs.size(); ++at) {
    text += ContainerLines(specs[at], at < statuses.size() ? &statuses[at] : nullptr);
  }
  return text;
}

std::string PodLines(const Document& pod) {
  const std::string node = pod.Text("spec.nodeName");
  std::string text = fmt::format(
      "Name:\t{}\nNamespace:\t{}\nNode:\t{}\n{}Status:\t{}\nIP:\t\nIPs:\t<none>\n{}{}",
      pod.Text("metadata.name"), pod.Text("metadata.namespace"),
      node.empty() ? kAbsent : node + "/", LabelsAndAnnotations(pod), pod.Text("status.phase"),
      ContainerSection(pod, "Init Containers", "initContainer"),
      ContainerSection(pod, "Containers", "container"));
  for (const Document& ready : pod.Find("status.conditions[0].status")) {
    text += fmt::format("Conditions:\n  Type\tStatus\n  Ready \t{} \n", ready.Text());
  }
  return text + fmt::format("Volumes:\t<none>\nQoS Class:\t{}\n", pod.Text("status.qosClass")) +
         "Node-Selectors:\t<none>\nTolerations:\t<none>\n";
}

// Returns the sum of the CPU quantities at `path`.
std::int64_t Millicores(std::span<const Document> objects, std::string_view path) {
  std::int64_t sum = 0;
  for (const Document& object : objects) {
    for (const Document& quantity : object.Find(path))
      sum += std::llround(ParseQuantity(quantity.Text()).value_or(0) * 1000);
  }
  return sum;
}

// Returns the cells for the total requests and limits of `pods`, such as "1500m (37%)".
std::string CpuShares(const Document& node, std::span<const Document> pods) {
  const auto whole = static_cast<double>(Millicores({&node, 1}, "status.allocatable.cpu"));
  const auto share = [&](std::string_view path) {
    const auto part = static_cast<double>(Millicores(pods, path));
    return fmt::format("{} ({}%)", CpuQuantity(part / 1000),
                       whole > 0 ? static_cast<int>(part / whole * 100) : 0);
  };
  return share("spec..requests.cpu") + "\t" + share("spec..limits.cpu");
}

std::string Allocation(const Document& node, std::span<const Document> pods, Time now) {
  std::string text = fmt::format(
      "Non-terminated Pods:\t({} in total)\n"
      "  Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge\n"
      "  ---------\t----\t\t------------\t----------\t---------------\t-------------\t---\n",
      pods.size());
  for (const Document& pod : pods) {
    text += fmt::format("  {}\t{}\t\t{}\t0 (0%)\t0 (0%)\t{}\n", pod.Text("metadata.namespace"),
                        pod.Text("metadata.name"), CpuShares(node, {&pod, 1}),
                        Age(pod.Text("metadata.creationTimestamp"), now));
  }
  return text + fmt::format(
                    "Allocated resources:\n"
                    "  (Total limits may be over 100 percent, i.e., overcommitted.)\n"
                    "  Resource\tRequests\tLimits\n  --------\t--------\t------\n  cpu\t{}\n"
                    "  memory\t0 (0%)\t0 (0%)\n  ephemeral-storage\t0 (0%)\t0 (0%)\n",
                    CpuShares(node, pods));
}

std::string NodeLines(const Document& node) {
  const Document ready = node.Find("status.conditions[0]").at(0);
  std::string text = fmt::format(
      "Name:\t{0}\nRoles:\t{1}\n{2}CreationTimestamp:\t{3}\nTaints:\t<none>\nUnschedulable:"
      "\tfalse\n"
      "Lease:\tFailed to get lease: leases.coordination.k8s.io \"{0}\" not found\n"
      "Conditions:\n  Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage\n"
      "  ----\t------\t-----------------\t------------------\t------\t-------\n"
      "  Ready \t{4} \t{5} \t{6} \t \t\nAddresses:\n",
      node.Text("metadata.name"), Roles(node.value()), LabelsAndAnnotations(node),
      LongDate(node.Text("metadata.creationTimestamp")), ready.Text("status"),
      LongDate(ready.Text("lastHeartbeatTime")), LongDate(ready.Text("lastTransitionTime")));
  for (const Document& address : node.Find("status.addresses[*]")) {
    text += fmt::format("  {}:\t{}\n", address.Text("type"), address.Text("address"));
  }
  const std::string resources =
      fmt::format("  cpu:\t{}\n  memory:\t{}\n", node.Text("status.capacity.cpu"),
                  node.Text("status.capacity.memory"));
  const Document info = node.Find("status.nodeInfo").at(0);
  return text +
         fmt::format(
             "Capacity:\n{0}Allocatable:\n{0}System Info:\n  Machine ID:\t\n  System UUID:\t\n"
             "  Boot ID:\t\n  Kernel Version:\t{1}\n  OS Image:\t{2}\n  Operating System:\t\n"
             "  Architecture:\t\n  Container Runtime Version:\t{3}\n  Kubelet Version:\t{4}\n"
             "  Kube-Proxy Version:\t\n",
             resources, info.Text("kernelVersion"), info.Text("osImage"),
             info.Text("containerRuntimeVersion"), info.Text("kubeletVersion"));
}

std::string EventLines(std::vector<Document> events, Time now) {
  if (events.empty()) return "Events:\t<none>\n";
  std::ranges::stable_sort(events, {}, [](const Document& e) { return e.Text("lastTimestamp"); });
  std::string text =
      "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------\n";
  for (const Document& event : events) {
    text += fmt::format("  {}\t{}\t{}\t\t{}\n", event.Text("type"), event.Text("reason"),
                        Age(event.Text("lastTimestamp"), now), Trim(event.Text("message")));
  }
  return text;
}

}  // namespace

std::string Description(const Document& object, std::span<const Document> pods,
                        std::optional<std::vector<Document>> events, Time now) {
  std::string text = object.Text("kind") == "Pod"
                         ? PodLines(object)
                         : NodeLines(object) + Allocation(object, pods, now);
  if (events) text += EventLines(std::move(*events), now);
  std::vector<Row> rows;
  for (const std::string& line : Lines(text)) rows.push_back(Split(line, '\t'));
  return Aligned(rows, 2, 0);
}

}  // namespace whelk::mocks::internal
