#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include <whelk/rates/parse/scrape.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// The names are in the order of Family.
constexpr auto kFamilyNames = std::to_array<std::string_view>({
    "container_cpu_usage_seconds_total",
    "container_cpu_cfs_periods_total",
    "container_cpu_cfs_throttled_periods_total",
    "container_cpu_cfs_throttled_seconds_total",
    "container_spec_cpu_quota",
    "container_spec_cpu_period",
    "container_start_time_seconds",
    "container_network_receive_bytes_total",
    "container_network_receive_packets_total",
    "container_network_receive_packets_dropped_total",
    "container_network_receive_errors_total",
    "container_network_transmit_bytes_total",
    "container_network_transmit_packets_total",
    "container_network_transmit_packets_dropped_total",
    "container_network_transmit_errors_total",
});

struct CgroupLabels {
  std::string_view ns{}, pod{}, container{}, id{}, name{}, part{};
};

// Kubelets before 1.16, and standalone cAdvisor, use other names for the same labels.
CgroupLabels LabelsOf(const ExpositionRow& row) {
  CgroupLabels found;
  bool from_kubelet = false;
  for (const auto& [name, value] : row.labels) {
    from_kubelet |= name == "container" || name == "container_name";
    if (value.empty()) continue;
    if (name == "namespace" || name == "container_label_io_kubernetes_pod_namespace") {
      found.ns = value;
    } else if (name == "pod" || name == "pod_name" ||
               name == "container_label_io_kubernetes_pod_name") {
      found.pod = value;
    } else if (name == "container" || name == "container_name" ||
               name == "container_label_io_kubernetes_container_name") {
      found.container = value;
    } else if (name == "id") {
      found.id = value;
    } else if (name == "name") {
      found.name = value;
    } else if (name == "interface" || (name == "cpu" && value != "total")) {
      found.part = value;
    }
  }
  if (!from_kubelet && found.pod.empty() && found.container.empty()) found.container = found.name;
  return found;
}

// Returns the first 64 consecutive hexadecimal digits, which are a runtime's container id, or "".
std::string_view RuntimeIdIn(std::string_view text) {
  constexpr std::size_t kDigits = 64;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    run = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') ? run + 1 : 0;
    if (run == kDigits) return text.substr(at + 1 - kDigits, kDigits);
  }
  return {};
}

// Returns the part of a cgroup's path that is the same wherever cAdvisor lists the container: the
// runtime's id, or else the last two components.
std::string_view ContainerIdOf(std::string_view path) {
  const std::size_t last = path.rfind('/');
  if (last == std::string_view::npos) return path;
  if (const std::string_view id = RuntimeIdIn(path.substr(last)); !id.empty()) return id;
  return path.substr(path.substr(0, last).rfind('/') + 1);
}

}  // namespace

std::string_view NameOf(Family family) { return kFamilyNames.at(static_cast<std::size_t>(family)); }

std::uint32_t Fingerprint(std::string_view value) {
  return value.empty() ? 0 : static_cast<std::uint32_t>(std::hash<std::string_view>{}(value));
}

std::optional<std::string_view> Scrape::Add(const ExpositionRow& row) {
  if (row.name == "container_scrape_error") failed_ |= row.value != 0;
  const auto* const known = std::ranges::find(kFamilyNames, row.name);
  if (known == kFamilyNames.end()) return std::nullopt;
  const auto family = static_cast<Family>(known - kFamilyNames.begin());

  CgroupLabels labels = LabelsOf(row);
  if (IsNetwork(family)) {
    // The containers of a pod share one network, so the row belongs to the pod.
    if (!labels.pod.empty()) labels.container = {};
    if (labels.pod.empty() && labels.container.empty()) return std::nullopt;
  } else if (labels.container.empty() || labels.container == "POD" ||
             Contains(labels.id, "/crio-conmon-")) {
    // Skip a pod's own cgroup, its pause container, and CRI-O's monitor process for a container.
    return std::nullopt;
  }

  const std::size_t start = owners_.size();
  for (const std::string_view name : {labels.ns, labels.pod, labels.container}) {
    if (name.find('\0') != std::string_view::npos) return "a label holds a NUL byte";
    Unescape(name, owners_);
    owners_ += '\0';
  }
  if (owners_.size() - start > std::numeric_limits<std::uint16_t>::max() ||
      owners_.size() > std::numeric_limits<std::uint32_t>::max()) {
    return "the names of the namespace, pod and container are too long";
  }
  const std::string_view path = labels.id.empty() ? labels.name : labels.id;
  Row kept{.value = row.value,
           .milliseconds = std::max<std::int64_t>(row.milliseconds.value_or(0), 0),
           .container = Fingerprint(ContainerIdOf(path)),
           .cgroup = Fingerprint(path),
           .parent = Fingerprint(labels.id.substr(0, labels.id.rfind('/'))),
           .part = Fingerprint(labels.part),
           .owner_start = static_cast<std::uint32_t>(start),
           .owner_size = static_cast<std::uint16_t>(owners_.size() - start),
           .family = family,
           .has_id = !labels.id.empty() || !RuntimeIdIn(labels.name).empty()};
  if (!rows_.empty() && Owner(rows_.back()) == Owner(kept)) {
    kept.owner_start = rows_.back().owner_start;
    owners_.resize(start);
  }
  rows_.push_back(kept);
  return std::nullopt;
}

void Scrape::Sort() {
  std::ranges::sort(rows_, [this](const Row& a, const Row& b) {
    if (const int order = Owner(a).compare(Owner(b)); order != 0) return order < 0;
    return std::tie(a.cgroup, a.family, a.part) < std::tie(b.cgroup, b.family, b.part);
  });
}

Subject SubjectOf(std::string_view owner) {
  std::vector<std::string> names = Split(owner, '\0');
  return {.ns = std::move(names.at(0)),
          .pod = std::move(names.at(1)),
          .container = std::move(names.at(2))};
}

}  // namespace whelk::rates
