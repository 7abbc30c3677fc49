// Tests that the real kubectl and the mock agree on each row of fixtures/kubectl/commands.txt.
#include <regex>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/testing/testing.hpp>

#include "real_client.hpp"

namespace whelk::mocks {
namespace {

// The mock imitates the upstream build of kubectl 1.34.
constexpr int kModelledMinor = 34;

struct Row {
  std::size_t line = 0;
  std::string code{};
  KubectlFault fault = KubectlFault::kNone;
  // How other releases of kubectl are known to differ, if they are.
  std::string varies{};

  friend void PrintTo(const Row& row, std::ostream* to) { *to << row.code; }
};

KubectlFault FaultNamed(const std::string& name) {
  using enum KubectlFault;
  const std::map<std::string, KubectlFault> faults = {
      {"None", kNone},
      {"Warning", kWarning},
      {"Empty", kEmpty},
      {"Unauthorized", kUnauthorized},
      {"Forbidden", kForbidden},
      {"NotFound", kNotFound},
      {"InternalError", kInternalError},
      {"Unavailable", kUnavailable},
      {"Refused", kRefused},
      {"Closed", kClosed},
      {"KubeletDown", kKubeletDown},
      {"KubeletSilent", kKubeletSilent},
      {"Cut", kCut},
      {"Stall", kStall},
      {"Silent", kSilent},
  };
  if (!faults.contains(name)) throw Error("commands.txt: there is no fault " + name);
  return faults.at(name);
}

std::vector<Row> ReadRows() {
  std::vector<Row> rows;
  std::size_t number = 0;
  KubectlFault fault = KubectlFault::kNone;
  for (const std::string& line : Lines(ReadFile(ProjectRoot() / "fixtures/kubectl/commands.txt"))) {
    ++number;
    if (line.empty()) {
      fault = KubectlFault::kNone;
    } else if (line.starts_with("@fault ")) {
      fault = FaultNamed(Split(line, ' ')[1]);
    } else if (!line.starts_with('#')) {
      const std::vector<std::string> parts = Split(ReplaceAll(line, "  # varies: ", "\n"), '\n');
      rows.push_back({number, parts[0], fault, parts.size() > 1 ? parts[1] : ""});
    }
  }
  return rows;
}

// The real client sees these nodes, so they have loopback addresses.
Cluster VariedCluster() {
  Cluster cluster;
  cluster.AddNode("srv1", {"127.0.0.11", "::1"}).Label("node-role.kubernetes.io/worker", "");
  cluster.AddNode("srv2", {"127.0.0.12"}).Label("zone", "a").Label("rack", "7").Cpus(8);
  cluster.AddNode("bare").Ready(false);
  cluster.AddNode("local", {"127.0.0.1"});

  const auto worker = [&](const char* name, const char* node) -> Pod& {
    Pod& pod = cluster.AddPod("tenant-test", name, node).Label("kubevirt.io", "virt-launcher");
    pod.AddContainer("compute").Limit(1.5).Request(0.1).Log("one\ntwo\nthree\n");
    pod.AddInitContainer("guest-console-log").Log("booting\nlogin: ");
    return pod;
  };
  Pod& a = worker("virt-launcher-a", "srv1").Label("tier", "1").Annotation("note", "<é> & co");
  a.AddEvent({.reason = "Unhealthy", .message = "late", .type = "Warning", .time = kEpoch});
  a.AddEvent({.reason = "Pulled", .message = "early"});
  worker("virt-launcher-b", "srv2").Label("tier", "2").Phase("Pending");
  worker("virt-launcher-c", "");
  cluster.AddPod("tenant-test", "importer", "srv2")
      .Phase("Failed")
      .AddContainer("import")
      .Log("again\n")
      .PreviousLog("panic\n");
  Pod& control = cluster.AddPod("tenant-test", "kubernetes-demo", "srv1");
  control.Label("kamaji.clastix.io/name", "kubernetes-demo");
  control.Annotation("kubectl.kubernetes.io/default-container", "talos-csr-signer");
  control.Annotation("config", "two\nlines\n").Annotation("long", std::string(150, 'x'));
  control.AddContainer("api").Limit(1);
  control.AddContainer("talos-csr-signer").Log("signed\nsigned again\n");
  cluster.AddPod("default", "done", "srv1").Phase("Succeeded").Label("tier", "10");
  return cluster;
}

// Removes what differs between runs: the server's address, the prefix of a log line, and which of
// Go's two timers expired first.
std::string NormalizedOutcome(int status, const std::string& out, std::string err) {
  static const std::vector<std::pair<std::regex, const char*>> unstable = {
      {std::regex(R"((https?://)?(127\.0\.0\.1:\d+|192\.0\.2\.1:6443))"), "SERVER"},
      {std::regex(R"(E\d{4} [\d:.]{15} +\d+ (\w+\.go):\d+\])"), "E $1]"},
      {std::regex("(net/http: request canceled( while waiting for connection)?|"
                  R"(context deadline exceeded)( \(Client\.Timeout [a-z ]+\))?)"),
       "TIMEOUT"},
  };
  for (const auto& [pattern, stable] : unstable) err = std::regex_replace(err, pattern, stable);
  return fmt::format("status {}\nstdout:\n{}\nstderr:\n{}", status, out, err);
}

Time Now() { return std::max<Time>(kEpoch, std::chrono::system_clock::now()); }

class RealAndMockKubectl : public testing::TestWithParam<Row> {
 protected:
  std::string Mock(Time time, const std::string& kubeconfig) const {
    Sandbox box;
    box.Stub("kubectl", Kubectl(cluster, GetParam().fault));
    box.Stage("tenantkubeconfig", kubeconfig);
    box.Advance(time - box.now());
    const RunResult run = box.Eval(GetParam().code);
    EXPECT_THAT(run.CallsTo("kubectl"), testing::SizeIs(1));
    return NormalizedOutcome(run.status, run.out, run.err);
  }

  const Cluster cluster = VariedCluster();
};

TEST_P(RealAndMockKubectl, Agree) {
  const Row& row = GetParam();
  const Time start = Now();
  // The mock lets `logs` find its pod, unless the fault is in the connection itself.
  using enum KubectlFault;
  const bool connects = row.fault != kUnauthorized && row.fault != kClosed && row.fault != kSilent;
  const HttpServer server(cluster, {.fault = row.fault,
                                    .where = connects && Contains(row.code, " logs ") ? "/log" : "",
                                    .clock = [start] { return start; }});
  const RealClient client(server);
  WriteFile(client.directory() / "tenantkubeconfig", server.Kubeconfig());

  const Execution run = client.Eval(row.code);
  const std::string real = NormalizedOutcome(run.status.code, run.out, run.err);
  const std::string mock = Mock(start, server.Kubeconfig());
  // `describe` computes ages from the real clock, so an age may have changed between the two runs.
  if (mock == real || Mock(Now(), server.Kubeconfig()) == real) return;

  const std::string version = client.Version();
  const std::string both =
      fmt::format("{}\n--- kubectl {} ---\n{}\n--- mock ---\n{}", row.code, version, real, mock);
  const int minor = std::stoi(Split(version, '.').at(1));
  if (minor > kModelledMinor) GTEST_SKIP() << "this kubectl is newer than the mock's\n" << both;
  const bool modelled = minor == kModelledMinor && !Contains(version, "-");
  if (!modelled && !row.varies.empty()) GTEST_SKIP() << "kubectl " << version << ": " << row.varies;
  FAIL() << both;
}

INSTANTIATE_TEST_SUITE_P(, RealAndMockKubectl, testing::ValuesIn(ReadRows()),
                         [](const auto& row) { return fmt::format("line{}", row.param.line); });

}  // namespace
}  // namespace whelk::mocks
