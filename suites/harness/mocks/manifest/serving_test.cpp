// Tests how loaded objects are served. scripts/compare-cluster checks the same files with a real
// server.
#include <whelk/mocks/api/api_server.hpp>

#include "../../scoped_variable.hpp"
#include "loaded.hpp"

namespace whelk::mocks {
namespace {

using testing::HasSubstr;
using testing::Not;

class ServingManifests : public LoadedCluster {
 protected:
  // The CRDs come after their objects.
  void LoadAllTypes() {
    LoadFixture("server/objects.yaml");
    LoadFixture("server/types.yaml");
  }

  internal::Response Get(const std::string& target, const std::string& accept = "") const {
    internal::Request request = internal::ParseTarget(target);
    request.accept = accept;
    return internal::Serve(cluster, request, kEpoch);
  }
};

TEST_F(ServingManifests, EachTypeHasItsTable) {
  LoadAllTypes();
  std::string tables;
  for (const std::string& types :
       Split("no,po,events deploy,rs,sts,rc,ds,jobs,cj,hpa,pdb "
             "svc,ep,endpointslices,ing,ingressclasses,netpol "
             "pv,sc,volumeattachments,csidrivers,csinodes,pvc "
             "ns,crds,runtimeclasses,cm,secrets,sa,leases,quota "
             "clusterrolebindings,rolebindings tanks,oct csr,vac,resourceslices,resourceclaims "
             "validatingadmissionpolicies,validatingadmissionpolicybindings,controllerrevisions,"
             "podtemplates",
             ' ')) {
    tables += Run("get -A -o wide " + types).out + "\n";
  }
  EXPECT_EQ(tables, ReadFile(ProjectRoot() / "fixtures/kubectl/server/tables.txt"));
}

TEST_F(ServingManifests, CustomTypeHasTheNamesOfItsDefinition) {
  LoadAllTypes();
  for (const std::string name :
       {"octopi", "Octopus", "oct", "octopi.zoo.example.com", "octopi.v1.zoo.example.com"}) {
    EXPECT_EQ(Run("get -n shop -o name -l sea " + name), Prints("octopus.zoo.example.com/paul\n"));
  }
  EXPECT_EQ(Run("get octopuses"),
            Fails(R"(error: the server doesn't have a resource type "octopuses")"));
  EXPECT_THAT(Get("/apis/zoo.example.com/v1").body, HasSubstr(R"("shortNames":["oct","octo"])"));
  EXPECT_THAT(Get("/apis", "v=v2;as=APIGroupDiscoveryList").body,
              HasSubstr(R"("resource":"octopi")"));
  const internal::Response old = Get("/apis/zoo.example.com/v1beta1/namespaces/shop/octopi/paul");
  EXPECT_THAT(old.body, HasSubstr(R"("apiVersion":"zoo.example.com/v1beta1")"));
  EXPECT_THAT(old.warning, HasSubstr("is deprecated"));
}

TEST_F(ServingManifests, CustomTypeWithoutDefinitionIsGuessed) {
  Load(
      "- {apiVersion: a.example/v2, kind: Policy, metadata: {name: a, namespace: t}}\n"
      "- {apiVersion: a.example/v2, kind: Policy, metadata: {name: b}}\n"
      "- {apiVersion: a.example/v2, kind: Gateway, metadata: {name: c}}\n");
  EXPECT_EQ(Run("get policies"), Prints("NAME   AGE\nb      <unknown>\n"));
  EXPECT_EQ(Run("get gateways -n t -o name"), Prints("gateway.a.example/c\n"));
}

TEST_F(ServingManifests, FieldsAreServedAsWritten) {
  Load("{apiVersion: v1, kind: Pod, metadata: {name: a, managedFields: [1]}, frob: [null, {}]}");
  EXPECT_EQ(Run("get pod a -o jsonpath={@}"),
            Prints(R"({"apiVersion":"v1","frob":[null,{}],"kind":"Pod","metadata":)"
                   R"({"managedFields":[1],"name":"a","namespace":"default"}})"));
  EXPECT_THAT(Run("get pod a -o json").out, Not(HasSubstr("managedFields")));
  EXPECT_EQ(Run("get pods -o custom-columns=F:.frob --no-headers"), Prints("[<nil> map[]]\n"));
}

TEST_F(ServingManifests, MissingThingsGetTheRealAnswers) {
  LoadFixture("cluster.yaml");
  EXPECT_EQ(Run("get deploy"), (MockOutput{.err = "No resources found in default namespace.\n"}));
  EXPECT_EQ(Run("get deploy a -n tenant"),
            Fails(R"(Error from server (NotFound): deployments.apps "a" not found)"));
  EXPECT_EQ(Run("get deploy a -n x"),
            Fails(R"(Error from server (NotFound): namespaces "x" not found)"));
  EXPECT_EQ(Run("get ns tenant -o name"), Prints("namespace/tenant\n"));
}

TEST_F(ServingManifests, FieldSelectorsDependOnTheType) {
  LoadAllTypes();
  EXPECT_EQ(Run("get no -o name --field-selector spec.unschedulable=false"), Prints("node/srv1\n"));
  EXPECT_EQ(Run("get oct -A -o name --field-selector spec.colour=red"),
            Prints("octopus.zoo.example.com/paul\n"));
  EXPECT_THAT(Run("get oct --field-selector spec.arms=8").err,
              HasSubstr("not supported: spec.arms"));
}

TEST_F(ServingManifests, BuiltInAnswersLeaveWhatTheyCouldGetWrong) {
  LoadAllTypes();
  const ScopedVariable no_real_kubectl("PATH", "");
  Load("{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}}");
  Load("{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, tiny: 0.00001}");
  for (const char* words :
       {"describe pod web-2 -n shop", "get pods -n shop --sort-by=.metadata.name",
        "get nodes --sort-by=.status.capacity.cpu", "get animals", "get octopi.zoo", "get hpa",
        "get podtemplates -o json", "get cm -n shop -o custom-columns=S:.data.script",
        "get hpa.v1.autoscaling -n shop", "get pods --field-selector spec.host=a"}) {
    EXPECT_EQ(Run(words).status, kNotModelled) << words;
  }
  EXPECT_EQ(Run("get oct -n shop --sort-by=.spec.arms -o jsonpath={..arms}"), Prints("7 8"));
}

TEST_F(ServingManifests, GosZeroTimeHasNoAge) {
  Load(
      "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, creationTimestamp: "
      "'0001-01-01T00:00:00Z'}}");
  EXPECT_EQ(Run("get cm --no-headers"), Prints("a     0     <unknown>\n"));
}

TEST_F(ServingManifests, EventsAreInBothGroups) {
  Load(
      "- {apiVersion: v1, kind: Event, metadata: {name: a}, message: one}\n"
      "- {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: a}, note: own}\n"
      "- {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: b}, note: two}\n"
      "- {apiVersion: v1, kind: Event, metadata: {name: c}, message: three}\n");
  EXPECT_EQ(Run("get events -o jsonpath={..message}"), Prints("one two three"));
  EXPECT_EQ(Run("get events.events.k8s.io -o jsonpath={..note}"), Prints("own two three"));
}

TEST_F(ServingManifests, WatchTellsThePresentStateOnce) {
  LoadFixture("cluster.yaml");
  const internal::Response fresh = Get("/api/v1/pods?watch=true");
  EXPECT_THAT(Lines(fresh.body), testing::ElementsAre(testing::StartsWith(R"({"type":"ADDED")")));
  EXPECT_TRUE(fresh.stays_open);
  EXPECT_EQ(Get("/api/v1/pods?watch=true&resourceVersion=1").body, "");
}

TEST_F(ServingManifests, LogsHaveTimes) {
  LoadFixture("cluster.yaml");
  cluster.AddPod("tenant", "plain", "srv1").AddContainer("c").Log("a\n");
  const StringMap cases = {
      {"vm-a/log", "booting\nready\n"},
      {"vm-a/log?previous=true&timestamps=true", "2025-12-31T23:45:00.000000000Z panic\n"},
      {"vm-a/log?sinceSeconds=60&timestamps=true", "2025-12-31T23:59:30.500000000Z ready\n"},
      {"vm-a/log?sinceTime=2026-01-01T00:50:00%2B01:00&limitBytes=4", "boot"},
      {"vm-a/log?sinceSeconds=1", ""},
      {"plain/log?sinceTime=2030-01-01T00:00:00Z&timestamps=true",
       "2026-01-01T00:00:00.000000000Z a\n"}};
  for (const auto& [target, log] : cases) {
    EXPECT_EQ(Get("/api/v1/namespaces/tenant/pods/" + target).body, log) << target;
  }
}

TEST_F(ServingManifests, LogsFollowTheContainersState) {
  LoadAllTypes();
  EXPECT_EQ(Run("logs -n shop web-2 -p"), Prints(""));
  Load(R"(- {apiVersion: whelk/v1, kind: PodModel, metadata: {name: web-2, namespace: shop},
   containers: {app: {previousLog: crash}}}
- {apiVersion: whelk/v1, kind: PodModel, metadata: {name: migrate, namespace: shop},
   containers: {b: {log: failed}}}
- {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeName: srv1, containers: [{name: c}]},
   status: {containerStatuses: [{name: c, state: {waiting: {reason: ImagePullBackOff}}}]}}
)");
  EXPECT_EQ(Run("logs -n shop web-2"), Prints("crash"));
  EXPECT_EQ(Run("logs -n shop migrate -c b"), Prints("failed"));
  EXPECT_THAT(Run("logs a").err, HasSubstr("waiting to start: trying and failing to pull image"));
  EXPECT_THAT(Run("logs a -p").err, HasSubstr("previous terminated container"));
}

TEST_F(ServingManifests, LoadedObjectsCountAsThoseMadeInCpp) {
  using namespace std::chrono_literals;
  LoadFixture("cluster.yaml");
  Load(
      R"(- {apiVersion: whelk/v1, kind: NodeModel, metadata: {name: srv1}, refreshEvery: 20s, user: 0.3,
   system: 0, guest: 100m, extraMetrics: "x 1\n", dmesg: "up\n", files: {/etc/a: b}}
- {apiVersion: whelk/v1, kind: PodModel, metadata: {name: vm-a, namespace: tenant},
   bridgeBinding: true, receive: {bytes: 1Ki, dropped: 2}, transmit: {errors: 3}}
)");
  Cluster made;
  Node& node = made.AddNode("srv1").Steal(0.2).User(0.3).System(0).Guest(0.1);
  node.RefreshEvery(20s).ExtraMetrics("x 1\n");
  Pod& pod = made.AddPod("tenant", "vm-a", "srv1").BridgeBinding();
  pod.Receive({.bytes = 1024, .dropped = 2}).Transmit({.errors = 3});
  pod.AddContainer("compute").Limit(1.5).Cpu(Rate(0.5).From(10s, 2));
  const Node& loaded = *cluster.FindNode("srv1");
  const Time time = kEpoch + 45s;
  EXPECT_EQ(CadvisorText(cluster, loaded, time), CadvisorText(made, node, time));
  EXPECT_EQ(SummaryText(cluster, loaded, time), SummaryText(made, node, time));
  EXPECT_EQ(ProcStatText(loaded, time), ProcStatText(node, time));

  WriteFile(work.path() / "config", kTalosconfig);
  const std::string reach = " -e 192.0.2.11 -n 192.0.2.11 --talosconfig";
  EXPECT_EQ(CallMock(Talosctl(cluster), "dmesg" + reach, work.path() / "config"),
            Prints("192.0.2.11: up\n"));
  EXPECT_EQ(CallMock(Talosctl(cluster), "read /etc/a" + reach, work.path() / "config"),
            Prints("b"));
}

TEST_F(ServingManifests, KubeletHasTheIdentitiesOfADump) {
  Load(R"(- {apiVersion: v1, kind: Node, metadata: {name: srv1}, status: {capacity: {cpu: "16"}}}
- apiVersion: v1
  kind: Pod
  metadata: {name: a, uid: u1}
  spec: {nodeName: srv1, initContainers: [{name: setup}], containers: [{name: c, image: i:2}]}
  status: {qosClass: Guaranteed, containerStatuses: [{name: c, containerID: "containerd://c1"}]}
)");
  EXPECT_THAT(
      CadvisorText(cluster, cluster.nodes()[0], kEpoch),
      testing::AllOf(HasSubstr(R"(id="/kubepods/podu1/c1",image="i:2")"),
                     testing::ContainsRegex("machine_cpu_cores.* 16\n"), Not(HasSubstr("setup"))));
}

}  // namespace
}  // namespace whelk::mocks
