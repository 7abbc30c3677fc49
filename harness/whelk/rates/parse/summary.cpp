#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <whelk/rates/parse/json_walk.hpp>
#include <whelk/rates/parse/notes.hpp>
#include <whelk/rates/parse/summary.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

class SummaryReader final : public JsonVisitor {
 public:
  explicit SummaryReader(const Input& input) : input_(input) {}

  void Visit(std::string_view path, const JsonValue& value) override {
    path_ = path;
    if (path == "node" && value.type == Type::kObject) has_node_ = true;
    if (ConsumePrefix(path, "pods[]")) {
      VisitPod(path, value);
    } else if (ConsumePrefix(path, "node.systemContainers[]")) {
      VisitContainer(path, value);
    } else if (path == "node.nodeName") {
      summary_.node = Text(value);
    } else if (ConsumePrefix(path, "node.")) {
      VisitCpu(path, value, node_);
    } else if (path == "pods" && has_node_) {
      RequireType(Type::kArray, path, value, input_);
    }
  }

  // Members may come in any order, so an entry is added only when its object ends.
  void EndObject(std::string_view path) override {
    if (path == "pods[].containers[]") {
      containers_.push_back(std::exchange(container_, {}));
    } else if (path == "node.systemContainers[]") {
      AddEntry({.level = Level::kSystemContainer, .container = container_.name}, container_.cpu);
      container_ = {};
    } else if (path == "node") {
      AddEntry({.level = Level::kNode}, node_);
    } else if (path == "pods[]") {
      EndPod();
    }
  }

  std::optional<Summary> Finish() && {
    if (summary_.cpus.empty()) return std::nullopt;
    return std::move(summary_);
  }

 private:
  using Type = JsonValue::Type;
  using Level = Summary::Level;

  struct Container {
    std::string name{};
    Summary::Cpu cpu{};
  };

  void VisitPod(std::string_view path, const JsonValue& value) {
    if (path == ".podRef.name") pod_key_.pod = Text(value);
    if (path == ".podRef.namespace") pod_key_.ns = Text(value);
    if (path == ".podRef.uid") pod_key_.uid = Text(value);
    if (ConsumePrefix(path, ".containers[]")) {
      VisitContainer(path, value);
    } else if (ConsumePrefix(path, ".")) {
      VisitCpu(path, value, pod_);
    }
  }

  void VisitContainer(std::string_view path, const JsonValue& value) {
    if (path == ".name") container_.name = Text(value);
    if (ConsumePrefix(path, ".")) VisitCpu(path, value, container_.cpu);
  }

  void VisitCpu(std::string_view path, const JsonValue& value, Summary::Cpu& cpu) const {
    if (path == "startTime") cpu.start = Time(value);
    if (path == "cpu") RequireType(Type::kObject, path_, value, input_);
    if (path == "cpu.time") cpu.time = Time(value);
    if (path == "cpu.usageNanoCores") cpu.nano_cores = Counter(value);
    if (path == "cpu.usageCoreNanoSeconds") cpu.core_nanoseconds = Counter(value);
  }

  void EndPod() {
    Summary::Key key = std::exchange(pod_key_, {});
    const Summary::Cpu cpu = std::exchange(pod_, {});
    const std::vector<Container> containers = std::exchange(containers_, {});
    if (key.pod.empty() && key.uid.empty()) {
      if (has_node_) throw input_.ErrorAtLine("the pod that ends here has no podRef to name it");
      return;
    }
    key.level = Level::kPod;
    AddEntry(key, cpu);
    key.level = Level::kContainer;
    for (const Container& container : containers) {
      key.container = container.name;
      AddEntry(key, container.cpu);
    }
  }

  // For a while the kubelet may list a stopped container or pod beside its replacement.
  void AddEntry(const Summary::Key& key, const Summary::Cpu& cpu) {
    Summary::Key name = key;
    name.uid.clear();
    const auto [existing, added] = by_name_.emplace(name, key);
    if (!added) {
      Summary::Cpu& kept = summary_.cpus.at(existing->second);
      if (!cpu.start || !kept.start || cpu.start == kept.start) kept.ambiguous = true;
      if (!cpu.start || !kept.start || cpu.start <= kept.start) return;
      summary_.cpus.erase(std::exchange(existing->second, key));
    }
    summary_.cpus.emplace(key, cpu);
  }

  std::string_view Text(const JsonValue& value) const {
    return RequireType(Type::kString, path_, value, input_);
  }

  std::optional<Summary::Time> Time(const JsonValue& value) const {
    if (Text(value).empty()) return std::nullopt;
    const auto time = ParseTimestamp(value.text);
    if (!time) ThrowExpected("a time such as 2020-04-20T22:52:23Z", value);
    return time == Summary::Time{} ? std::nullopt : time;
  }

  std::uint64_t Counter(const JsonValue& value) const {
    const std::string_view text = RequireType(Type::kNumber, path_, value, input_);
    if (const auto whole = ParseNumber<std::uint64_t>(text)) return *whole;
    // A tool that rewrote the file may have used an exponent.
    const double number = ParseNumber<double>(text).value_or(-1);
    if (number < 0 || number >= 0x1p64 || number != std::floor(number)) {
      ThrowExpected("a whole number from 0 to 2^64 - 1", value);
    }
    return static_cast<std::uint64_t>(number);
  }

  [[noreturn]] void ThrowExpected(std::string_view wanted, const JsonValue& value) const {
    throw input_.ErrorAtLine(
        fmt::format("expected {} as {}, not '{}'", wanted, path_, QuotedInput(value.text)));
  }

  const Input& input_;
  // The full path of the current value.
  std::string_view path_;
  Summary summary_;
  // Maps each key without its UID to the full key in summary_.
  std::map<Summary::Key, Summary::Key> by_name_;
  bool has_node_ = false;
  Summary::Cpu node_;
  Summary::Key pod_key_;
  Summary::Cpu pod_;
  std::vector<Container> containers_;
  Container container_;
};

}  // namespace

std::optional<Summary> ReadSummary(Input& input) {
  SummaryReader reader(input);
  WalkJson(input, reader);
  return std::move(reader).Finish();
}

}  // namespace whelk::rates
