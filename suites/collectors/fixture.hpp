// Test fixtures that load our collector library, or Cozystack's, in a sandbox with a model cluster.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest-spi.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/testing/testing.hpp>

// Put this first in a test of a feature that Cozystack's library lacks, to skip the test there.
#define OURS(feature) \
  if (TestingCozystack()) GTEST_SKIP() << "only our library has " feature

namespace whelk::collectors {

// The suites use these namespaces throughout, and this namespace contains only the suites.
using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using namespace testing;               // NOLINT(google-build-using-namespace)
using namespace mocks;                 // NOLINT(google-build-using-namespace)

// Whether COZYSTACK_DIR names a checkout to test.
bool TestingCozystack();

// Returns the files of our library, sorted.
std::vector<std::filesystem::path> LibraryFiles();

// These match calls by their purpose. A cluster call is any call of kubectl or talosctl.
CallMatcher ClusterCall();
CallMatcher Listing();
CallMatcher CadvisorRead();
CallMatcher SummaryRead();
CallMatcher ConsoleRead();
CallMatcher ProcStatRead();

// Returns a row of cAdvisor's metrics, without its newline.
std::string Row(const std::string& family, const std::string& ns = "tenant-test",
                const std::string& pod = "virt-launcher-1");

// The model cluster starts with one healthy worker.
class ClusterTest : public ShellTest {
 public:
  ClusterTest();

  // Adds workers up to `count`. Worker N is pod virt-launcher-N, on node srvN at 192.0.2.N.
  void GrowTo(int count);
  Pod& AddWorkerPod(const std::string& name, const std::string& node,
                    const std::string& ns = "tenant-test");

  // Returns the model cluster's reply, without any fault.
  Reply Healthy(const Call& call) const;

  // Sets the responder for the matching calls of kubectl or talosctl.
  void On(const CallMatcher& call, const Responder& responder);

  using ShellTest::box;
  Cluster cluster;
  Stub kubectl{box, "kubectl", Kubectl(cluster)};
  Stub talosctl{box, "talosctl", Talosctl(cluster)};

 private:
  int workers_ = 0;
};

// Sources the library, which reports to report/snapshots/case. Our library must work under any IFS
// and is given one that splits everywhere, so quote each expansion in an Eval.
class LibraryTest : public ClusterTest {
 public:
  LibraryTest();

  RunResult RunPhase() { return box.Call("cozy_report_node_join_failure", "demo"); }

  // With Cozystack's library the rest of the test must fail, and the message of each failure must
  // match the regular expression `symptom`. A test that passes, or fails in another way, fails.
  void ExpectCozystackToFail(const std::string& reason, const std::string& symptom);

 protected:
  void TearDown() override;

 private:
  std::string reason_;
  std::string symptom_;
  TestPartResultArray failures_;
  std::optional<ScopedFakeTestPartResultReporter> interceptor_;
};

// Describes one collector to the tests that apply to every collector.
struct Collector {
  enum class Source { kCadvisor, kTalos, kConsole };

  std::string command;
  std::string directory;
  Source source = Source::kCadvisor;
  // A line that the collector keeps in its capture.
  std::string row;
  bool ours = false;
};

class CollectorTest : public LibraryTest {
 public:
  explicit CollectorTest(Collector tested);

  RunResult Collect() { return box.Eval(collector.command); }

  // Returns the path of a file in the collector's directory.
  std::string Path(const std::string& name) const;
  // Returns the path of the Nth worker's capture, or of the file beside it with this extension.
  std::string Capture(int worker = 1, const std::string& extension = {}) const;
  std::string FailureMarker() const;

  // Matches the collector's reads, but not its listing.
  CallMatcher Read() const;

  bool reads_console() const { return collector.source == Collector::Source::kConsole; }
  bool reads_talos() const { return collector.source == Collector::Source::kTalos; }

  Collector collector;

 protected:
  void SetUp() override;
};

struct WorkerCpu : CollectorTest {
  WorkerCpu();
};
struct WorkerNetwork : CollectorTest {
  WorkerNetwork();
};
struct SandboxCpu : CollectorTest {
  SandboxCpu();
};
struct SandboxDmesg : CollectorTest {
  SandboxDmesg();
};
struct SerialConsole : CollectorTest {
  SerialConsole();
};

}  // namespace whelk::collectors

// RULE(GROUP, Name) { ... } is the test Suite.Name for each collector of the group. Its body has
// the fixture as `t`.
#define RULE(GROUP, name)            \
  void name##Rule(CollectorTest& t); \
  GROUP(name)                        \
  void name##Rule(CollectorTest& t)

#define RULE_FOR(suite, name) \
  TEST_P(suite, name) { name##Rule(*this); }

#define CADVISOR(name) RULE_FOR(WorkerCpu, name) RULE_FOR(WorkerNetwork, name)
#define TALOS(name) RULE_FOR(SandboxCpu, name) RULE_FOR(SandboxDmesg, name)
#define PAIRED(name) RULE_FOR(WorkerCpu, name) RULE_FOR(SandboxCpu, name)
#define COUNTERS(name) CADVISOR(name) RULE_FOR(SandboxCpu, name)
#define PER_NODE(name) CADVISOR(name) TALOS(name)
// The two cAdvisor collectors share their reading code, so its details are tested on only one.
#define PER_SOURCE(name) \
  RULE_FOR(WorkerCpu, name) RULE_FOR(SandboxCpu, name) RULE_FOR(SerialConsole, name)
#define PER_WORKER(name) CADVISOR(name) RULE_FOR(SerialConsole, name)
#define ALL(name) PER_NODE(name) RULE_FOR(SerialConsole, name)
