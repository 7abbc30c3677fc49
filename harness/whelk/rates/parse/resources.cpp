#include <functional>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/parse/json_walk.hpp>
#include <whelk/rates/parse/notes.hpp>
#include <whelk/rates/parse/resources.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// The fields of a pod or a node that the calculations need.
struct Manifest {
  struct Container {
    std::string name{};
    CpuResources cpu{};
    // False for an init container that is not a sidecar.
    bool keeps_running = true;
  };

  std::string ns{}, name{}, uid{};
  // The UID under which the kubelet knows a static pod.
  std::string static_uid{};
  CpuResources own{};
  std::vector<Container> containers{};
  double capacity = 0;
};

class ManifestReader final : public JsonVisitor {
 public:
  using Receiver = std::function<void(const Manifest&)>;

  // Calls `receive` for each object in the file. Every object must be of `kind`.
  static void Read(const std::filesystem::path& file, std::string_view kind, Receiver receive) {
    Input input(file);
    ManifestReader reader(input, kind, std::move(receive));
    if (!input.StartsAnObject()) reader.ThrowWrongKind();
    WalkJson(input, reader);
  }

  void Visit(std::string_view path, const JsonValue& value) override {
    path_ = path;
    if (path == "items") {
      RequireType(JsonValue::Type::kArray, path, value, input_);
      is_list_ = true;
    }
    ConsumePrefix(path, "items[].");
    if (path == "kind") CheckKind(Text(value));
    if (path == "metadata.name") object_.name = Text(value);
    if (path == "metadata.namespace") object_.ns = Text(value);
    if (path == "metadata.uid") object_.uid = Text(value);
    if (path == "metadata.annotations.kubernetes.io/config.mirror")
      object_.static_uid = Text(value);
    if (path == "status.capacity.cpu") object_.capacity = Cores(value);

    if (!ConsumePrefix(path, "spec.")) return;
    const bool init = ConsumePrefix(path, "initContainers[]");
    if (!init && !ConsumePrefix(path, "containers[]"))
      return VisitResources(path, value, object_.own);
    if (path.empty()) object_.containers.push_back({.keeps_running = !init});
    if (!ConsumePrefix(path, ".") || object_.containers.empty()) return;
    Manifest::Container& container = object_.containers.back();
    if (path == "name") container.name = Text(value);
    if (path == "restartPolicy") container.keeps_running |= Text(value) == "Always";
    VisitResources(path, value, container.cpu);
  }

  void EndObject(std::string_view path) override {
    if (path != (is_list_ ? "items[]" : "")) return;
    if (object_.name.empty() && object_.uid.empty()) ThrowWrongKind();
    receive_(std::exchange(object_, {}));
  }

 private:
  ManifestReader(const Input& input, std::string_view kind, Receiver receive)
      : input_(input), kind_(kind), receive_(std::move(receive)) {}

  void VisitResources(std::string_view path, const JsonValue& value, CpuResources& into) const {
    if (path == "resources.limits.cpu") into.limit = Cores(value);
    if (path == "resources.requests.cpu") into.request = Cores(value);
  }

  void CheckKind(std::string_view kind) const {
    if (kind != kind_ && kind != "List" && kind != kind_ + "List") ThrowWrongKind();
  }

  [[noreturn]] void ThrowWrongKind() const {
    throw input_.ErrorAtLine(fmt::format("expected what `kubectl get {} -o json` prints",
                                         kind_ == "Pod" ? "pods -A" : "nodes"));
  }

  std::string_view Text(const JsonValue& value) const {
    return RequireType(JsonValue::Type::kString, path_, value, input_);
  }

  double Cores(const JsonValue& value) const {
    if (const double cores = ParseQuantity(value.text).value_or(-1); cores >= 0) return cores;
    throw input_.ErrorAtLine(fmt::format("expected a quantity such as 2 or 250m as {}, not '{}'",
                                         path_, QuotedInput(value.text)));
  }

  const Input& input_;
  std::string kind_;
  Receiver receive_;
  // The full path of the current value.
  std::string_view path_;
  bool is_list_ = false;
  Manifest object_;
};

// Returns the pod-level value if it is set, or else the sum over the containers if each has a
// value.
double PodTotal(const Manifest& pod, double CpuResources::* field) {
  if (pod.own.*field > 0) return pod.own.*field;
  double total = 0;
  for (const Manifest::Container& container : pod.containers) {
    if (!container.keeps_running) continue;
    if (container.cpu.*field == 0) return 0;
    total += container.cpu.*field;
  }
  return total;
}

}  // namespace

Pods::Pods(const std::filesystem::path& file) {
  ManifestReader::Read(file, "Pod", [this](const Manifest& pod) {
    PodResources resources{
        {PodTotal(pod, &CpuResources::limit), PodTotal(pod, &CpuResources::request)}};
    for (const Manifest::Container& container : pod.containers) {
      resources.containers[container.name] = container.cpu;
    }
    for (const std::string& uid : {pod.uid, pod.static_uid}) {
      if (!uid.empty()) by_uid_[uid] = entries_.size();
    }
    by_name_[{pod.ns, pod.name}] = entries_.size();
    entries_.push_back({pod.uid, std::move(resources)});
  });
}

const PodResources* Pods::Find(const Summary::Key& key) const {
  if (const auto at = by_uid_.find(key.uid); at != by_uid_.end()) {
    return &entries_[at->second].resources;
  }
  const auto at = by_name_.find({key.ns, key.pod});
  if (at == by_name_.end()) return nullptr;
  const Entry& same_name = entries_[at->second];
  return key.uid.empty() || same_name.uid.empty() ? &same_name.resources : nullptr;
}

std::map<std::string, double> ReadCapacities(const std::filesystem::path& file) {
  std::map<std::string, double> capacities;
  ManifestReader::Read(file, "Node",
                       [&](const Manifest& node) { capacities[node.name] = node.capacity; });
  return capacities;
}

}  // namespace whelk::rates
