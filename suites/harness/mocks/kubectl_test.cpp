#include "replies.hpp"

namespace whelk::mocks {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class MockKubectl : public testing::Test {
 protected:
  Said Run(const std::string& words, const std::string& last = "") const {
    return Ask(Kubectl(cluster), words, last);
  }
  std::string Names(const std::string& words, const std::string& last = "") const {
    return Run("-o jsonpath={.items[*].metadata.name} get " + words, last).out;
  }

  Cluster cluster = SmallCluster();
};

TEST_F(MockKubectl, ListsNodesWithAllTheirAddresses) {
  EXPECT_EQ(
      Run("get nodes -o", R"(jsonpath={range .items[*]}{.metadata.name}{"|"})"
                          R"({.status.addresses[?(@.type=="InternalIP")].address}{"\n"}{end})"),
      Prints("srv1|192.0.2.11 2001:db8::11\nsrv2|\n"));
}

TEST_F(MockKubectl, AnUnscheduledPodHasNoNodeName) {
  EXPECT_EQ(Run("get po -n t -o", R"(jsonpath={range .items[*]}{.spec.nodeName}{"\n"}{end})"),
            Prints("srv1\nsrv2\n\n"));
}

TEST_F(MockKubectl, SeesChangesToTheCluster) {
  const Responder kubectl = Kubectl(cluster);
  cluster.AddPod("default", "new");
  EXPECT_EQ(Ask(kubectl, "get pods -o name"), Prints("pod/new\n"));
}

TEST_F(MockKubectl, SelectsByLabel) {
  const StringMap cases = {{"kubevirt.io=vm", "a b"}, {"tier==2", "b"},
                           {"tier!=2", "a waiting"},  {"tier in (1, 3)", "a"},
                           {"tier", "a b"},           {"tier notin (1)", "b waiting"},
                           {"!tier", "waiting"},      {"kubevirt.io, tier != 1", "b"},
                           {"kubevirt.io=v", ""},     {"tier=", ""}};
  for (const auto& [selector, names] : cases) {
    EXPECT_EQ(Names("pods -n t -l", selector), names) << selector;
  }
  for (const char* bad : {"a=b=c", "a in 1", "a in (1", ",", "a b", "-a", "a=$"}) {
    EXPECT_THAT(Run("get pods -l", bad).err, HasSubstr("unable to parse requirement")) << bad;
  }
}

TEST_F(MockKubectl, SelectsByFieldAndSorts) {
  EXPECT_EQ(Names("pods -A --field-selector spec.nodeName=srv1"), "c a");
  EXPECT_EQ(Names("pods -A --field-selector status.phase!=Running,metadata.namespace==t"),
            "waiting");
  EXPECT_EQ(Names("pods -A --sort-by=.metadata.name"), "a b c waiting");
  EXPECT_EQ(Run("get pods --field-selector a=b"),
            Fails("Error from server (BadRequest): field label not supported: a"));
  EXPECT_EQ(
      Run("get events -n t --field-selector involvedObject.kind=Pod --sort-by=.lastTimestamp"),
      Prints("LAST SEEN   TYPE     REASON    OBJECT   MESSAGE\n"
             "16m         Normal   Pulled    pod/b    early\n"
             "0s          Normal   Started   pod/a    late\n"));
}

TEST_F(MockKubectl, PrintsEachFormat) {
  EXPECT_EQ(Run("get nodes"), Prints("NAME   STATUS     ROLES    AGE   VERSION\n"
                                     "srv1   Ready      <none>   16m   v1.34.3\n"
                                     "srv2   NotReady   <none>   16m   v1.34.3\n"));
  EXPECT_EQ(Run("get pod/a -n t -o wide --no-headers"),
            Prints("a     2/2   Running   1     16m   <none>   srv1   <none>   <none>\n"));
  EXPECT_EQ(Run("get pod a -n t -o custom-columns=CPU:..limits.cpu,X:.x"),
            Prints("CPU     X\n1500m   <none>\n"));
  EXPECT_THAT(Run("get node srv1 -o json").out,
              StartsWith("{\n    \"apiVersion\": \"v1\",\n    \"kind\": \"Node\",\n"));
  EXPECT_THAT(Run("describe pods -n t -l tier=1").out,
              AllOf(StartsWith("Name:         a\n"), HasSubstr("Limits:\n      cpu:  1500m\n"),
                    HasSubstr("Normal  Started")));
}

TEST_F(MockKubectl, SaysThatNothingWasFoundOnlyToPeople) {
  EXPECT_EQ(Run("get pods -n x"), (Said{.err = "No resources found in x namespace.\n"}));
  EXPECT_EQ(Run("describe pods -n x"), (Said{.err = "No resources found in x namespace.\n"}));
  EXPECT_EQ(Run("get nodes -l x"), (Said{.err = "No resources found\n"}));
  EXPECT_EQ(Run("get pods -n x -o name"), Prints(""));
  EXPECT_EQ(Run("get node x --ignore-not-found"), Prints(""));
}

TEST_F(MockKubectl, RawReadsCadvisorAtTheTimeOfTheCall) {
  const Call later{.time = kEpoch + std::chrono::seconds(12)};
  EXPECT_EQ(Ask(Kubectl(cluster), "get --raw /api/v1/nodes/srv1/proxy/metrics/cadvisor", "", later),
            Prints(CadvisorText(cluster, *cluster.FindNode("srv1"), later.time)));
  EXPECT_THAT(Run("get --raw /api/v1/pods?labelSelector=tier%3D3").out, HasSubstr("\"items\":[]"));
}

TEST_F(MockKubectl, RawReadsTheSummary) {
  EXPECT_EQ(Run("get --raw /api/v1/nodes/srv1/proxy/stats/summary"),
            Prints(SummaryText(cluster, *cluster.FindNode("srv1"), kEpoch)));
}

TEST_F(MockKubectl, PrintsLogs) {
  EXPECT_EQ(Run("logs -n t a -c console"), Prints("boot\n"));
  EXPECT_EQ(Run("logs -n t pod/a console -p"), Prints("panic\n"));
  EXPECT_EQ(Run("logs -n t a -c compute --tail=2 --limit-bytes=6"), Prints("two\nth"));
  EXPECT_EQ(Run("logs -n t -l tier=1 --all-containers --prefix --tail 1"),
            Prints("[pod/a/console] boot\n[pod/a/compute] three\n"));
  EXPECT_EQ(Run("logs -n t a").err,
            "Defaulted container \"compute\" out of: compute, console (init)\n");
  EXPECT_EQ(Run("logs -n t waiting"), Prints(""));
}

TEST_F(MockKubectl, ReadsFlagsAsPflagDoes) {
  for (const char* words :
       {"-n other get pods -oname", "get -nother pods -o=name",
        "--namespace=t get pods -n=other --output name", "get -Aoname pods -l !tier,kubevirt.io",
        "get -o name -n other --request-timeout 1m2.5s --watch=false -- pods"}) {
    EXPECT_EQ(Run(words), Prints("pod/c\n")) << words;
  }
}

TEST_F(MockKubectl, RefusesInTheRealWords) {
  const std::string hint = "\nSee 'kubectl get --help' for usage.";
  const StringMap cases = {
      {"get pods --frob", "error: unknown flag: --frob" + hint},
      {"get pods --tail=1", "error: unknown flag: --tail" + hint},
      {"get pods -Z", "error: unknown shorthand flag: 'Z' in -Z" + hint},
      {"get pods -n", "error: flag needs an argument: 'n' in -n" + hint},
      {"get pods -A=x",
       "error: invalid argument \"x\" for \"-A, --all-namespaces\" flag: "
       "strconv.ParseBool: parsing \"x\": invalid syntax" +
           hint},
      {"frob", R"(error: unknown command "frob" for "kubectl")"},
      {"get pvc,frobs.example.io", R"(error: the server doesn't have a resource type "frobs")"},
      {"get nodes --request-timeout=5ss",
       "error: Invalid timeout value. Timeout must be a single integer in seconds, or an integer "
       "followed by a corresponding time unit (e.g. 1s | 2m | 3h)"},
      {"get --raw /api -o json", "error: --raw and --output are mutually exclusive"},
      {"get nodes --kubeconfig absent", "error: stat absent: no such file or directory"},
      {"get nodes -o jsonpath={.items[",
       "error: error parsing jsonpath {.items[, unterminated array"},
      {"get node x", R"(Error from server (NotFound): nodes "x" not found)"},
      {"get --raw /api/v1/nodes/x/proxy/metrics/cadvisor",
       R"(Error from server (NotFound): nodes "x" not found)"},
      {"get --raw /api/v1/nodes/srv2/proxy/metrics/cadvisor",
       "Error from server: no preferred addresses found; known addresses: []"},
      {"logs -n t a -c x", "error: container x is not valid for pod a"},
      {"logs -n t x",
       R"(error: error from server (NotFound): pods "x" not found in namespace "t")"},
  };
  for (const auto& [words, message] : cases) EXPECT_EQ(Run(words), Fails(message)) << words;
}

TEST_F(MockKubectl, SaysWhatItDoesNotModel) {
  const StringMap cases = {{"delete pod a", "the command delete"},
                           {"get pods -w", "the flag --watch"},
                           {"get pods -o yaml", "the output format yaml"},
                           {"get secrets", "the resource type secrets"},
                           {"get --raw /version", "the path /version"}};
  for (const auto& [words, what] : cases) {
    EXPECT_EQ(Run(words).status, kNotModelled) << words;
    EXPECT_THAT(Run(words).err, HasSubstr(what + " is not modelled"));
  }
}

}  // namespace
}  // namespace whelk::mocks
