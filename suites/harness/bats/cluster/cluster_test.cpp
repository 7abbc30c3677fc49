// Tests whelk_cluster: in each shell, with bad usage, and with the commands that choose tests.
#include <whelk/process/confine/confinement.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/support/text.hpp>

#include "../bats_project.hpp"

namespace whelk {
namespace {

class ClusterInBats : public BatsProject {
 protected:
  ClusterInBats() { Write("shop.yaml", ReadFile(fixture / "shop.yaml")); }

  void GivenTest(const std::string& body) const {
    Given("bats_load_library whelk\n@test a {\nwhelk_cluster shop.yaml\n" + body + "\n}");
  }
  Execution InTest(const std::string& body) const {
    GivenTest(body);
    return Whelk("--virtual-time t.bats");
  }

  const std::filesystem::path fixture = ProjectRoot() / "fixtures/bats/cluster";
};

TEST_F(ClusterInBats, WorksInEachShell) {
  environment["SUITE"] = fixture;
  EXPECT_THAT(Whelk(R"(--shell bash --shell dash --shell busybox --nounset --virtual-time \
                       --strict "$SUITE")"),
              PassesQuietly());
}

TEST_F(ClusterInBats, EachFaultHasItsOwnName) {
  const std::map<std::string, std::string> faults = {
      {"none", "status 0"},
      {"warning", "Warning: "},
      {"empty", "bytes 0, status 0"},
      {"unauthorized", "must be logged in"},
      {"forbidden", "(Forbidden)"},
      {"not-found", "(NotFound)"},
      {"internal-error", "(InternalError)"},
      {"unavailable", "unable to handle the request"},
      {"refused", "was refused"},
      {"closed", "server: EOF"},
      {"kubelet-down", "10250: connect"},
      {"kubelet-silent", "Client.Timeout"},
      {"cut", "unexpected EOF"},
      {"stall", "deadline exceeded"},
      {"silent", "Client.Timeout"}};
  std::string body;
  for (const auto& [name, message] : faults) {
    body += "whelk_stub kubectl --fault " + name + R"sh(
      { kubectl get --request-timeout=1 --raw /api/v1/nodes/srv1/proxy/metrics/cadvisor >out &&
        echo "bytes $(wc -c <out), status 0"; } >)sh" +
            name + " 2>&1 || :\n";
  }
  ASSERT_THAT(InTest(body), PassesQuietly());
  for (const auto& [name, message] : faults)
    EXPECT_THAT(Read(name), testing::HasSubstr(message)) << name;
}

TEST_F(ClusterInBats, UnansweredCallFailsTheTestAndItsLineRepairsIt) {
  for (const std::string call :
       {"kubectl -n shop exec web -- sh -c 'echo \"[a]\" $x'", "kubectl apply -f \"$(mktemp)\"",
        "kubectl get --raw /metrics", "kubectl cnpg status", "talosctl reboot"}) {
    const std::string swallowed = call + " >/dev/null 2>&1 || true";
    const Execution run = InTest(swallowed);
    ASSERT_THAT(run, Exits(1, "nothing answers this call: " + call.substr(0, 14)));
    const std::string advice = "to answer it, add: ";
    const std::string line = Lines(run.out.substr(run.out.find(advice) + advice.size())).at(0);
    EXPECT_THAT(InTest(line + '\n' + swallowed), PassesQuietly()) << line;
  }
}

TEST_F(ClusterInBats, OnlyOtherReadsNeedARealKubectl) {
  // A script of that name is not the real kubectl.
  Write("bin/kubectl", "#!/bin/sh\n: >" + ShellQuote((root / "ran").string()) + '\n');
  ASSERT_THAT(Sh("chmod +x bin/kubectl && ln -s $(command -v bash) bin"), Exits(0, ""));
  environment["PATH"] = root / "bin";
  EXPECT_THAT(InTest("kubectl get nodes"), PassesQuietly());
  EXPECT_THAT(InTest("kubectl api-resources || true"), Exits(1, "PATH has no kubectl"));
  EXPECT_FALSE(exists(root / "ran"));
}

TEST_F(ClusterInBats, OnlyOtherReadsNeedLoopback) {
  if (Sh("unshare -rn true").status.code != 0) GTEST_SKIP() << "no network namespace is allowed";
  GivenTest("kubectl get nodes");
  EXPECT_THAT(Sh(R"(unshare -rn "$WHELK" run t.bats)"), PassesQuietly());
  GivenTest("kubectl api-resources || true");
  EXPECT_THAT(Sh(R"(unshare -rn "$WHELK" run t.bats)"), Exits(1, "no loopback network"));
}

TEST_F(ClusterInBats, WorksInAPrivateRootWithThatRootsFiles) {
  if (Bats("bats_load_library whelk\n@test a { whelk_in_root true; }").status.code != 0)
    GTEST_SKIP() << "no private root works here";
  EXPECT_THAT(InTest(R"sh(
    whelk_root_file /etc/shop/kubeconfig ''
    whelk_root_file /etc/shop/template '{{len .items}}'
    whelk_root_file /etc/shop/talosconfig '{context: a, contexts: {a: {endpoints: [192.0.2.11]}}}'
    [ "$(whelk_in_root /usr/bin/kubectl --kubeconfig /etc/shop/kubeconfig get pods -A \
           -o go-template-file=/etc/shop/template)" = 1 ]
    whelk_in_root talosctl --talosconfig /etc/shop/talosconfig -n 192.0.2.11 dmesg
    whelk_in_root talosctl dmesg)sh"),
              PassesQuietly());
}

TEST_F(ClusterInBats, TheUsersTalosconfigIsNeitherReadNorCreated) {
  EXPECT_THAT(InTest("talosctl dmesg"), PassesQuietly());
  EXPECT_FALSE(exists(holder.path() / ".talos"));
  WriteFile(holder.path() / ".talos/config", "[");
  EXPECT_THAT(InTest("talosctl dmesg"), PassesQuietly());
  EXPECT_THAT(InTest("TALOSCONFIG=~/.talos/config talosctl dmesg"), Exits(1, "failed to open"));
}

TEST_F(ClusterInBats, BadUsageNamesItsCause) {
  Write("bad.yaml", "apiVersion: v1\nkind: [\n");
  for (const auto& [body, message] : std::map<std::string, std::string>{
           {"whelk_cluster", "name at least one manifest"},
           {"whelk_cluster ''", "name is empty"},
           {"whelk_cluster --force a", "--force is not expected"},
           {"whelk_cluster absent.yaml", "absent.yaml: No such file"},
           {"whelk_cluster bad.yaml", "whelk_cluster: bad.yaml:"},
           {"whelk_cluster - <bad.yaml", "whelk_cluster: standard input:"},
           {"cd /; whelk_cluster shop.yaml", R"(write "$BATS_TEST_DIRNAME"/shop.yaml)"},
           {"whelk_stub kubectl --fault denied", "no fault 'denied'; choose from none, warning"},
           {"whelk_stub kubectl --fault cut --stdout a", "--fault cannot go with --stdout"},
           {"whelk_stub curl --fault cut", "needs a cluster that answers curl"}}) {
    EXPECT_THAT(InTest(body), Exits(1, message));
  }
  EXPECT_THAT(
      Bats("bats_load_library whelk\nsetup_file() { whelk_cluster shop.yaml; }\n@test a { :; }"),
      Exits(1, "a cluster belongs to one test"));
}

TEST_F(ClusterInBats, ChangedRunsATestWhoseManifestChanged) {
  // The test does not spell the name, so only the recorded read can select it.
  Given("bats_load_library whelk\n@test a { n=sh; whelk_cluster ${n}op.y${n:9}aml; }");
  Write("other.yaml", "");
  ASSERT_THAT(Sh("git init -q && git add . && git -c user.name=a -c user.email=a commit -qm a"),
              Exits(0, ""));
  ASSERT_THAT(Whelk("t.bats"), PassesQuietly());
  Write("other.yaml", "#\n");
  EXPECT_THAT(Whelk("--changed t.bats").out, testing::Not(testing::HasSubstr("ok 1")));
  Write("shop.yaml", Read("shop.yaml") + "#\n");
  EXPECT_THAT(Whelk("--changed t.bats"), Exits(0, "ok 1"));
}

TEST_F(ClusterInBats, MutateUsesTheRealKubectlAndSeesAChangedManifest) {
  if (Confinement::Detect()->name() != "bubblewrap") GTEST_SKIP() << "it needs bubblewrap";
  Write("pods.sh", "kubectl get pods -n shop -o 'go-template={{len .items}}'\n");
  Write("pods.mutants.toml", R"([[mutant]]
name = "all-namespaces"
why = "It counts the pods of other tenants."
file = "pods.sh"
find = "-n shop"
replace = "-A"
killed_by = ["a"]
)");
  GivenTest("[ \"$(sh pods.sh)\" = 1 ]");
  const std::string mutate = R"("$WHELK" mutate t.bats --mutants pods.mutants.toml)";
  EXPECT_THAT(Sh(mutate), Exits(1, "1 survived"));
  Write("shop.yaml", Read("shop.yaml") + "---\n{apiVersion: v1, kind: Pod, metadata: {name: b}}\n");
  EXPECT_THAT(Sh(mutate), Exits(0, "1 killed"));
}

TEST_F(ClusterInBats, WarnsOfAFaultThatNoCallGets) {
  EXPECT_THAT(InTest("whelk_stub kubectl --fault forbidden -- get ...; kubectl -n shop get pods"),
              Exits(0, "no call got the fault of the stub for `kubectl get ...`"));
}

TEST_F(ClusterInBats, NamesTheRuleThatHidesAnEarlierStub) {
  const Execution run = InTest(R"(
    whelk_stub kubectl --stdout test -- config current-context
    whelk_stub kubectl --fault silent
    sleep 60; kubectl config current-context)");
  EXPECT_THAT(run, Exits(1, "the rule for `kubectl ...` passed it to the cluster"));
  EXPECT_THAT(run.out, testing::Not(testing::HasSubstr("Virtual time")));
}

TEST_F(ClusterInBats, NamesTheLibraryThatWasNotLoaded) {
  for (const char* flags : {"", "--shell dash"})
    EXPECT_THAT(Bats("@test a { whelk_cluster shop.yaml; }", flags),
                Exits(1, "need `bats_load_library whelk`"));
}

}  // namespace
}  // namespace whelk
