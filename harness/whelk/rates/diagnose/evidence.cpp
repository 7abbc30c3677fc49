#include <algorithm>
#include <cmath>
#include <map>

#include <whelk/rates/diagnose/evidence.hpp>
#include <whelk/rates/metrics.hpp>

namespace whelk::rates {
namespace {

// KubeVirt's names for a guest's pod, the container that runs the guest, and a sidecar.
constexpr std::string_view kWorkerPrefix = "virt-launcher-";
constexpr std::string_view kGuestContainer = "compute";
constexpr std::string_view kConsoleContainer = "guest-console-log";

// Identifies a pod. For a node, `ns` and `pod` are empty. For a whole report, `node` is empty too.
struct Place {
  std::string_view report{};
  std::string_view node{};
  std::string_view ns{};
  std::string_view pod{};

  auto operator<=>(const Place&) const = default;
};

using ByContainer = std::map<std::string_view, Evidence>;

struct EvidenceIndex {
  std::map<Place, ByContainer> cadvisor;
  std::map<Place, ByContainer> proc_stat;
  // Returns the evidence that a rate or a reason belongs to, or null if no rule uses the entry.
  template <typename Entry>
  Evidence* EvidenceFor(const Entry& entry) {
    const Subject& subject = entry.subject;
    const Place place{entry.report, subject.node, subject.ns, subject.pod};
    if (entry.source == Source::kProcStat) return &proc_stat[place][""];
    if (entry.source == Source::kCadvisor) return &cadvisor[place][subject.container];
    if (subject.pod.starts_with(kWorkerPrefix)) cadvisor.try_emplace(place);
    return nullptr;
  }
};

// Adds the reasons that apply to the whole pod or node at `place`.
void AddInheritedReasons(Evidence& evidence, const std::map<Place, ByContainer>& source,
                         const Place& place) {
  const auto found = source.find(place);
  if (found == source.end() || !found->second.contains("")) return;
  for (const Unavailable* gap : found->second.at("").gaps) {
    if (gap->metric.empty()) evidence.gaps.push_back(gap);
  }
}

// Chooses the container to diagnose. A sidecar is often idle, or throttled under a tiny limit, and
// neither explains a slow worker.
std::string_view MainContainer(const ByContainer& containers) {
  if (containers.contains(kGuestContainer) || containers.contains(kConsoleContainer)) {
    return kGuestContainer;
  }
  std::string_view busiest;
  double most = -1;
  for (const auto& [name, evidence] : containers) {
    // A container without a usage figure may be the busiest one.
    const double used = evidence.Range(metric::kContainerUsage).value_or(Bounds{0, HUGE_VAL}).high;
    if (name.empty() || used <= most) continue;
    busiest = name;
    most = used;
  }
  return busiest;
}

SubjectEvidence EvidenceAt(const EvidenceIndex& index, const Place& place) {
  const ByContainer& containers = index.cadvisor.at(place);
  const std::string_view name = MainContainer(containers);
  const Place node{place.report, place.node};
  SubjectEvidence found{.subject = {std::string(place.node), std::string(place.ns),
                                    std::string(place.pod), std::string(name)},
                        .report = std::string(place.report)};
  // A collector keeps only the workers' rows, whatever their prefix, and always names their node.
  found.worker = place.pod.empty() || place.pod.starts_with(kWorkerPrefix) || !place.node.empty();

  if (!name.empty() && containers.contains(name)) found.container = containers.at(name);
  if (found.container.rates.empty()) AddInheritedReasons(found.container, index.cadvisor, place);
  if (place != node) AddInheritedReasons(found.container, index.cadvisor, node);
  if (index.proc_stat.contains(node)) found.node = index.proc_stat.at(node).at("");

  // A reason for a whole report, such as a truncated collection, does not invalidate its figures.
  if (found.container.rates.empty() && found.container.gaps.empty()) {
    AddInheritedReasons(found.container, index.cadvisor, {place.report});
  }
  if (!index.proc_stat.contains(node))
    AddInheritedReasons(found.node, index.proc_stat, {place.report});
  return found;
}

}  // namespace

std::set<std::size_t> Evidence::Readings() const {
  std::set<std::size_t> readings;
  for (const Rate* rate : rates) readings.insert(rate->reading);
  for (const Unavailable* gap : gaps) readings.insert(gap->reading);
  if (!rates.empty()) readings.erase(0);
  if (readings.empty()) readings.insert(0);
  return readings;
}

const Rate* Evidence::Find(std::string_view metric, std::size_t reading) const {
  const auto found = std::ranges::find_if(
      rates, [&](const Rate* rate) { return rate->reading == reading && rate->metric == metric; });
  return found == rates.end() ? nullptr : *found;
}

const Unavailable* Evidence::GapIn(std::string_view metric, std::size_t reading) const {
  const auto found = std::ranges::find_if(gaps, [&](const Unavailable* gap) {
    return gap->reading == reading && (gap->metric.empty() || gap->metric == metric);
  });
  return found == gaps.end() ? nullptr : *found;
}

std::optional<Bounds> Evidence::Range(std::string_view metric) const {
  std::optional<Bounds> range;
  for (const Rate* rate : rates) {
    if (rate->metric != metric) continue;
    const Bounds own = rate->bounds.value_or(Bounds{rate->value, rate->value});
    range = range ? Bounds{std::min(range->low, own.low), std::max(range->high, own.high)} : own;
  }
  return range;
}

void ForEachSubject(const Rates& rates, const std::function<void(const SubjectEvidence&)>& visit) {
  EvidenceIndex index;
  for (const Rate& rate : rates.rates) {
    if (Evidence* slot = index.EvidenceFor(rate)) slot->rates.push_back(&rate);
  }
  for (const Unavailable& gap : rates.unavailable) {
    if (Evidence* slot = index.EvidenceFor(gap)) slot->gaps.push_back(&gap);
  }
  // A summary names a worker's node and raw cAdvisor rows do not, so drop the duplicate worker.
  std::erase_if(index.cadvisor, [&](const auto& entry) {
    const auto& [place, containers] = entry;
    return containers.empty() && !place.node.empty() &&
           index.cadvisor.contains({place.report, "", place.ns, place.pod});
  });
  for (auto at = index.cadvisor.begin(); at != index.cadvisor.end();) {
    const Place& place = (at++)->first;
    // A node or report sorts just before its contents, and is visited only if it has none.
    const bool holds_next = place.pod.empty() && at != index.cadvisor.end() &&
                            at->first.report == place.report &&
                            (place.node.empty() || at->first.node == place.node);
    if (!holds_next) visit(EvidenceAt(index, place));
  }
  for (const auto& [place, evidence] : index.proc_stat) {
    const auto first = index.cadvisor.lower_bound({place.report});
    if (first != index.cadvisor.end() && first->first.report == place.report) continue;
    visit({.subject = {std::string(place.node)},
           .report = std::string(place.report),
           .node = evidence.at("")});
  }
}

}  // namespace whelk::rates
