// Makes the model's nodes and pods from API objects, and applies NodeModel and PodModel to them.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <whelk/mocks/manifest/checked_object.hpp>
#include <whelk/support/kubernetes/api_values.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;
using JsonType = json::value_t;
using Setter = std::function<void(const std::string& key, const json& value)>;

class Settings {
 public:
  explicit Settings(const CheckedObject& source) : source_(source) {}

  // Calls the setter of each member of `mapping`, and refuses a member that has none.
  void Apply(const std::string& name, const json& mapping,
             const std::map<std::string, Setter>& setters) const {
    source_.RequireType(mapping, name, JsonType::object);
    for (const auto& member : mapping.items()) {
      const std::string& key = member.key();
      if (&mapping == &source_.object && IsOneOf(key, "apiVersion kind metadata")) continue;
      if (!setters.contains(key)) {
        std::vector<std::string> known;
        known.reserve(setters.size());
        for (const auto& entry : setters) known.push_back(entry.first);
        source_.Fail(member.value(), fmt::format("{} has no setting \"{}\"; choose from: {}", name,
                                                 key, Join(known, ", ")));
      }
      setters.at(key)(key, member.value());
    }
  }

  double Amount(std::string_view key, const json& value) const {
    const auto amount = ParseQuantity(TextAt(value, ""));
    if (!amount || *amount < 0) {
      source_.Fail(value, fmt::format("{} must be a quantity of 0 or more, such as 2, 0.5 or 500m, "
                                      "not {}",
                                      key, Serialized(value)));
    }
    return *amount;
  }

  // Parses a whole or fractional number of seconds, minutes or hours.
  Duration Offset(const std::string& text, const json& where) const {
    const std::size_t unit =
        text.empty() ? std::string::npos : std::string_view("smh").find(text.back());
    const auto count = ParseNumber<double>(std::string_view(text).substr(0, text.size() - 1));
    if (unit == std::string::npos || !count || !(std::abs(*count) < 1e6)) {
      source_.Fail(where, fmt::format("\"{}\" is not a duration such as 10s, 5m or 1h", text));
    }
    return Duration(std::llround(*count * std::pow(60, unit) * 1e9));
  }

  Setter To(Rate& rate) const {
    return [this, &rate](const std::string& key, const json& value) {
      rate = Rate(value.is_object() ? 0 : Amount(key, value));
      if (!value.is_object()) return;
      if (value.contains("boot")) rate = Rate(Amount(key, value["boot"]));
      for (const auto& step : value.items()) {
        if (step.key() == "boot") continue;
        rate.From(source_.documents.start - kEpoch + Offset(step.key(), step.value()),
                  Amount(key, step.value()));
      }
    };
  }

  Setter To(Traffic& traffic) const {
    return [this, &traffic](const std::string& key, const json& value) {
      traffic = {};
      Apply(key, value,
            {{"bytes", To(traffic.bytes)},
             {"packets", To(traffic.packets)},
             {"dropped", To(traffic.dropped)},
             {"errors", To(traffic.errors)}});
    };
  }

  // As in a pod's resources, 0 means that there is no limit or request.
  Setter To(std::optional<double>& cores) const {
    return [this, &cores](const std::string& key, const json& value) {
      cores = value.is_null() ? 0 : Amount(key, value);
      if (cores == 0) cores.reset();
    };
  }

  Setter To(bool& flag) const {
    return [this, &flag](const std::string& key, const json& value) {
      source_.RequireType(value, key, JsonType::boolean);
      flag = value.get<bool>();
    };
  }

  template <typename Text>
  Setter To(Text& text) const {
    return [this, &text](const std::string& key, const json& value) {
      source_.RequireType(value, key, JsonType::string);
      text = value.get<std::string>();
    };
  }

  // Calls `setter` for each member of a mapping whose keys the user chooses.
  Setter Each(Setter setter) const {
    return [this, setter = std::move(setter)](const std::string& key, const json& value) {
      source_.RequireType(value, key, JsonType::object);
      for (const auto& member : value.items()) setter(member.key(), member.value());
    };
  }

 private:
  const CheckedObject& source_;
};

void RequireTimestamps(const CheckedObject& source, const json& log) {
  const std::vector<std::string> lines = Lines(TextAt(log, ""));
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (ParseTimestamp(lines[at].substr(0, lines[at].find(' ')))) continue;
    source.Fail(log, fmt::format("with `timestamps: true`, line {} of this log must start with a "
                                 "time such as 2026-01-01T00:00:00Z and a space",
                                 at + 1));
  }
}

void ApplyContainerModel(const CheckedObject& source, const json& model, Container& container) {
  const Settings settings(source);
  settings.Apply("container " + container.name, model,
                 {{"cpu", settings.To(container.cpu)},
                  {"limit", settings.To(container.limit)},
                  {"request", settings.To(container.request)},
                  {"log", settings.To(container.log)},
                  {"previousLog", settings.To(container.previous_log)},
                  {"timestamps", settings.To(container.timestamps)}});
  if (!container.timestamps) return;
  RequireTimestamps(source, At(model, "log"));
  RequireTimestamps(source, At(model, "previousLog"));
}

}  // namespace

Node NodeFrom(const CheckedObject& source) {
  const json& object = source.object;
  Node node{.name = TextAt(object, "metadata.name"), .labels = MapAt(object, "metadata.labels")};
  const json& addresses = source.Optional(object, "status.addresses", JsonType::array);
  for (const char* type : {"InternalIP", "ExternalIP"}) {
    for (const json& address : addresses) {
      if (TextAt(address, "type") == type) node.addresses.push_back(TextAt(address, "address"));
    }
  }
  node.ready = ConditionHolds(object, "Ready");
  if (const json& cpus = At(object, "status.capacity.cpu"); !cpus.is_null()) {
    const double count = Settings(source).Amount("status.capacity.cpu", cpus);
    node.cpus = static_cast<int>(std::clamp(std::ceil(count), 1.0, 8192.0));
  }
  return node;
}

Pod PodFrom(const CheckedObject& source) {
  const json& object = source.object;
  Pod pod{.ns = TextAt(object, "metadata.namespace", "default"),
          .name = TextAt(object, "metadata.name"),
          .node = TextAt(source.Optional(object, "spec.nodeName", JsonType::string), ""),
          .labels = MapAt(object, "metadata.labels"),
          .annotations = MapAt(object, "metadata.annotations")};
  pod.phase = PhaseOf(object);
  const Settings settings(source);
  for (const std::string list : {"containers", "initContainers", "ephemeralContainers"}) {
    const json& specs = source.Optional(object, "spec." + list, JsonType::array);
    for (const json& spec : specs) {
      if (!Has(spec, "name")) source.Fail(specs, "each of spec." + list + " needs a name");
      const std::string name = source.RequiredText(spec, "name");
      if (std::ranges::count(pod.containers, name, &Container::name) > 0) {
        source.Fail(spec["name"], "the pod already has a container named " + name);
      }
      Container& container = pod.AddContainer(name);
      container.init = list == "initContainers";
      settings.To(container.limit)("resources.limits.cpu", At(spec, "resources.limits.cpu"));
      settings.To(container.request)("resources.requests.cpu", At(spec, "resources.requests.cpu"));
    }
  }
  return pod;
}

void ApplyModel(const CheckedObject& source, Node& node) {
  const Settings settings(source);
  const auto file = [&](const std::string& path, const json& content) {
    settings.To(node.files[path])(path, content);
  };
  const auto refresh = [&](const std::string& /*key*/, const json& value) {
    node.refresh = settings.Offset(TextAt(value, ""), value);
  };
  settings.Apply("a NodeModel", source.object,
                 {{"user", settings.To(node.user)},
                  {"system", settings.To(node.system)},
                  {"guest", settings.To(node.guest)},
                  {"steal", settings.To(node.steal)},
                  {"dmesg", settings.To(node.dmesg)},
                  {"files", settings.Each(file)},
                  {"extraMetrics", settings.To(node.extra_metrics)},
                  {"refreshEvery", refresh}});
  // The shares are constant between their steps, so a day shows whether they can ever add up.
  const auto of_day = [start = source.documents.start](const Rate& rate) {
    return rate.Total(start + std::chrono::hours(24)) - rate.Total(start - (kEpoch - kBoot));
  };
  double shares = 0;
  for (const Rate* share : {&node.user, &node.system, &node.guest, &node.steal}) {
    shares += of_day(*share) / of_day(Rate(1));
  }
  if (shares > 1 + 1e-9) {
    source.Fail(source.object,
                "user, system, guest and steal add up to more than 1; their "
                "defaults are 0.1, 0.05, 0.25 and 0.01");
  }
}

void ApplyModel(const CheckedObject& source, Pod& pod) {
  const Settings settings(source);
  const auto container = [&](const std::string& name, const json& model) {
    const auto found = std::ranges::find(pod.containers, name, &Container::name);
    if (found == pod.containers.end()) {
      source.Fail(model, fmt::format("pod {} has no container named {}", pod.name, name));
    }
    ApplyContainerModel(source, model, *found);
  };
  settings.Apply("a PodModel", source.object,
                 {{"containers", settings.Each(container)},
                  {"receive", settings.To(pod.receive)},
                  {"transmit", settings.To(pod.transmit)},
                  {"bridgeBinding", settings.To(pod.bridge_binding)}});
}

}  // namespace whelk::mocks::internal
