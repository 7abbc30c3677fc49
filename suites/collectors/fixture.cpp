#include "fixture.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

namespace whelk::collectors {
namespace {

std::filesystem::path CozystackDir() {
  const char* directory = std::getenv("COZYSTACK_DIR");
  return directory == nullptr ? "" : directory;
}

CallMatcher KubeletRead(const std::string& path) {
  return AllOf(To("kubectl"), HasFlag("--raw", EndsWith(path)));
}

// Used as IFS, this string splits every unquoted expansion, whatever its value.
std::string EveryPrintableCharacter() {
  std::string characters;
  for (char next = ' '; next <= '~'; ++next) characters += next;
  return characters;
}

}  // namespace

bool TestingCozystack() { return !CozystackDir().empty(); }

std::vector<std::filesystem::path> LibraryFiles() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(ProjectRoot() / "scripts/collectors")) {
    if (entry.path().extension() == ".sh") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

CallMatcher ClusterCall() { return AnyOf(To("kubectl"), To("talosctl")); }
CallMatcher Listing() { return AllOf(To("kubectl"), HasArg(HasSubstr("jsonpath"))); }
CallMatcher CadvisorRead() { return KubeletRead("/metrics/cadvisor"); }
CallMatcher SummaryRead() { return KubeletRead("/stats/summary"); }
CallMatcher ConsoleRead() { return AllOf(To("kubectl"), HasFlag("-c", "guest-console-log")); }
CallMatcher ProcStatRead() { return AllOf(To("talosctl"), HasArgs({"read", "/proc/stat"})); }

std::string Row(const std::string& family, const std::string& ns, const std::string& pod) {
  return fmt::format(R"({}{{container="",id="/kubepods/x",namespace="{}",pod="{}"}} 7.5e+06)",
                     family, ns, pod);
}

ClusterTest::ClusterTest() {
  box.Stage("talosconfig", kTalosconfig);
  GrowTo(1);
}

void ClusterTest::GrowTo(int count) {
  while (workers_ < count) {
    const std::string number = std::to_string(++workers_);
    cluster.AddNode("srv" + number, {"192.0.2." + number});
    AddWorkerPod("virt-launcher-" + number, "srv" + number);
  }
}

Pod& ClusterTest::AddWorkerPod(const std::string& name, const std::string& node,
                               const std::string& ns) {
  Pod& pod = cluster.AddPod(ns, name, node).Label("kubevirt.io", "virt-launcher").BridgeBinding();
  pod.AddContainer("compute").Cpu(2).Limit(1);
  pod.AddInitContainer("guest-console-log").Log(name + " is booting\n");
  return pod;
}

Reply ClusterTest::Healthy(const Call& call) const {
  return call.tool == "kubectl" ? Kubectl(cluster)(call) : Talosctl(cluster)(call);
}

void ClusterTest::On(const CallMatcher& call, const Responder& responder) {
  ON_CALL(kubectl, Run(call)).WillByDefault(responder);
  ON_CALL(talosctl, Run(call)).WillByDefault(responder);
}

LibraryTest::LibraryTest() {
  if (TestingCozystack()) {
    const auto root = std::filesystem::absolute(CozystackDir());
    box.Source(root / "hack/e2e-chainsaw/_lib/run-kubernetes.sh", root);
  } else {
    for (const auto& file : LibraryFiles()) box.Source(file);
    box.Assign("IFS", EveryPrintableCharacter());
  }
  box.Export("COZY_REPORT_DIR", "report");
  box.Export("COZY_SNAPSHOT_NAME", "case");
}

void LibraryTest::ExpectCozystackToFail(const std::string& reason, const std::string& symptom) {
  if (!TestingCozystack()) return;
  reason_ = reason;
  symptom_ = symptom;
  interceptor_.emplace(&failures_);
}

void LibraryTest::TearDown() {
  if (!interceptor_) return;
  interceptor_.reset();
  EXPECT_GT(failures_.size(), 0) << "the test passed, but was expected to fail because " << reason_;
  for (int index = 0; index < failures_.size(); ++index) {
    const std::string message = failures_.GetTestPartResult(index).message();
    EXPECT_TRUE(Value(message, ContainsRegex(symptom_)))
        << "the test was expected to fail because " << reason_ << ", with a message that matches `"
        << symptom_ << "`, but the message is:\n"
        << message;
  }
  if (HasFailure()) return;
  RecordProperty("expected_failure", reason_);
  fmt::print("Expected failure: {}\n", reason_);
}

CollectorTest::CollectorTest(Collector tested) : collector(std::move(tested)) {}

void CollectorTest::SetUp() {
  if (!collector.ours) return;
  OURS("this collector");
}

std::string CollectorTest::Path(const std::string& name) const {
  return fmt::format("report/snapshots/case/{}/{}", collector.directory, name);
}

std::string CollectorTest::Capture(int worker, const std::string& extension) const {
  const std::string usual = reads_console() ? "log" : "txt";
  return Path(fmt::format("{}{}.{}", reads_console() ? "virt-launcher-" : "srv", worker,
                          extension.empty() ? usual : extension));
}

std::string CollectorTest::FailureMarker() const {
  return Path(TestingCozystack() && reads_console() ? "setup-error.log" : "COLLECTION-FAILED.txt");
}

CallMatcher CollectorTest::Read() const {
  if (reads_talos()) return To("talosctl");
  return reads_console() ? ConsoleRead() : CadvisorRead();
}

WorkerCpu::WorkerCpu()
    : CollectorTest({.command = "cozy_capture_tenant_worker_cpu_throttle 1",
                     .directory = "tenant-cpu-throttle/sample-1",
                     .row = Row("container_cpu_usage_seconds_total")}) {}

WorkerNetwork::WorkerNetwork()
    : CollectorTest({.command = "cozy_capture_tenant_worker_network_counters",
                     .directory = "tenant-network-counters",
                     .row = Row("container_network_receive_bytes_total")}) {}

SandboxCpu::SandboxCpu()
    : CollectorTest({.command = "cozy_capture_sandbox_node_cpu_time 1",
                     .directory = "sandbox-host-cpu-time/sample-1",
                     .source = Collector::Source::kTalos,
                     .row = "cpu  1 2 3 4 5 6 7 8 9 10"}) {}

SandboxDmesg::SandboxDmesg()
    : CollectorTest({.command = "cozy_capture_sandbox_dmesg",
                     .directory = "sandbox-dmesg",
                     .source = Collector::Source::kTalos,
                     .row = "kern: warning: clocksource is unstable",
                     .ours = true}) {}

SerialConsole::SerialConsole()
    : CollectorTest({.command = "cozy_capture_tenant_serial_console",
                     .directory = "tenant-serial-console",
                     .source = Collector::Source::kConsole,
                     .row = "[  1.5] waiting for eth0"}) {}

}  // namespace whelk::collectors
