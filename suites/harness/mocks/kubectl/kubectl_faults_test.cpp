// Tests the mock kubectl's output, exit status and timing for each injected fault.
#include <whelk/testing/testing.hpp>

#include "../replies.hpp"

namespace whelk::mocks {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class KubectlFaults : public testing::Test {
 protected:
  using enum KubectlFault;

  MockOutput Run(KubectlFault fault, const std::string& words) const {
    return CallMock(Kubectl(cluster, fault), words);
  }
  RunResult Eval(KubectlFault fault, const std::string& code) const {
    Sandbox box;
    box.Stub("kubectl", Kubectl(cluster, fault));
    return box.Eval(code);
  }

  const Cluster cluster = SmallCluster();
  const std::string list = "get nodes -o name";
  const std::string raw = "get --raw /api/v1/nodes/srv1/proxy/metrics/cadvisor";
  const std::string logs = "logs -n t a -c compute";
};

TEST_F(KubectlFaults, ForbiddenNamesWhatWasAskedFor) {
  const auto denied = [](const std::string& subject, const std::string& action,
                         const std::string& scope) {
    return Fails("Error from server (Forbidden): " + subject +
                 " is forbidden: User \"test\" cannot " + action + " in API group \"\" " + scope);
  };
  EXPECT_EQ(Run(kForbidden, list),
            denied("nodes", "list resource \"nodes\"", "at the cluster scope"));
  EXPECT_EQ(Run(kForbidden, raw),
            denied("nodes \"srv1\"", "get resource \"nodes/proxy\"", "at the cluster scope"));
  EXPECT_EQ(Run(kForbidden, logs),
            denied("pods \"a\"", "get resource \"pods/log\"", "in the namespace \"t\""));
}

TEST_F(KubectlFaults, ServerErrorsDependOnTheRequest) {
  const std::string internal =
      "Error from server (InternalError): an error on the server (\"out of order\") has prevented "
      "the request from succeeding";
  EXPECT_EQ(Run(kInternalError, raw), Fails(internal));
  EXPECT_EQ(Run(kInternalError, list), Fails(internal + " (get nodes)"));
  EXPECT_EQ(Run(kInternalError, logs),
            Fails("Error from server (InternalError): Internal error occurred: out of order"));
  EXPECT_THAT(Run(kNotFound, list).err, StartsWith("Error from server (NotFound): Unable to list"));
  EXPECT_THAT(Run(kUnavailable, raw).err, StartsWith("Error from server (ServiceUnavailable): "));
  EXPECT_EQ(Run(kUnauthorized, raw),
            Fails("error: You must be logged in to the server (Unauthorized)"));
  EXPECT_EQ(Run(kClosed, raw), Fails("Unable to connect to the server: EOF"));
}

TEST_F(KubectlFaults, AListingLogsFiveFailedDiscoveriesFirst) {
  std::vector<std::string> lines = Lines(Run(kRefused, list).err);
  ASSERT_EQ(lines.size(), 6U);
  EXPECT_EQ(Run(kRefused, raw), Fails(lines.back()));
  EXPECT_THAT(lines.back(), HasSubstr("was refused - did you specify the right host or port?"));
  lines.pop_back();
  EXPECT_THAT(lines, Each(MatchesRegex("E0101 00:00:00.*couldn't get current server API group.*")));
}

TEST_F(KubectlFaults, ADeadKubeletSparesListings) {
  EXPECT_EQ(Run(kKubeletDown, list), Run(kNone, list));
  EXPECT_EQ(Run(kKubeletDown, logs),
            Fails("Error from server: Get \"https://192.0.2.11:10250/containerLogs/t/a/compute\": "
                  "dial tcp 192.0.2.11:10250: connect: connection refused"));
  EXPECT_EQ(Run(kKubeletSilent, logs + " --request-timeout=5"),
            Fails("Unable to connect to the server: context deadline exceeded"));
}

TEST_F(KubectlFaults, WarningAndEmptySucceed) {
  for (const std::string& words : {list, raw, logs}) {
    EXPECT_EQ(
        Run(kWarning, words),
        (MockOutput{0, Run(kNone, words).out, "Warning: this version of the API is deprecated\n"}));
    EXPECT_EQ(Run(kEmpty, words), Prints(""));
  }
}

TEST_F(KubectlFaults, ACutFailsLoudlyExceptInLogs) {
  const MockOutput cut = Run(kCut, raw);
  EXPECT_THAT(Run(kNone, raw).out, StartsWith(cut.out));
  EXPECT_THAT(Lines(cut.out).back(), MatchesRegex("container_cpu_usage_seconds_total.* 176722"));
  EXPECT_EQ(cut, (MockOutput{1, cut.out, "error: unexpected EOF\n"}));
  EXPECT_EQ(Run(kCut, list).out, "");
  EXPECT_THAT(Run(kCut, list).err, EndsWith("Please retry. Original error: unexpected EOF\n"));
  EXPECT_EQ(Run(kCut, logs), Prints("one\ntw"));
}

TEST_F(KubectlFaults, BadUsageComesFirst) {
  EXPECT_THAT(Run(kRefused, "get --frob").err, StartsWith("error: unknown flag"));
}

TEST_F(KubectlFaults, AStallLastsTheRequestTimeout) {
  const auto run = Eval(kStall, "kubectl --request-timeout=1m " + raw);
  EXPECT_THAT(run, Took(60s));
  EXPECT_THAT(run, HasStdout(Run(kCut, raw).out));
  EXPECT_THAT(run, HasStderr("error: context deadline exceeded\n"));
}

TEST_F(KubectlFaults, ASilentServerCostsAListingFiveTimeouts) {
  EXPECT_THAT(Eval(kSilent, "kubectl --request-timeout=3 " + list), Took(15s));
  EXPECT_THAT(Eval(kSilent, "kubectl --request-timeout=3 " + raw), Took(3s));
  EXPECT_THAT(Eval(kSilent, "timeout 999 kubectl " + raw), Took(999s));
}

TEST_F(KubectlFaults, AClosedConnectionIsRetriedUnlessItStreams) {
  EXPECT_THAT(Eval(kClosed, "kubectl " + list), Took(50s));
  EXPECT_THAT(Eval(kClosed, "kubectl --request-timeout=3 " + list), Took(15s));
  EXPECT_THAT(Eval(kClosed, "kubectl " + raw), Took(0s));
}

TEST_F(KubectlFaults, AnEqualOuterTimeoutWins) {
  const auto run = Eval(kStall, "timeout 20 kubectl --request-timeout=20s " + raw);
  EXPECT_THAT(run, Exited(124));
  EXPECT_THAT(run, HasStderr(""));
}

}  // namespace
}  // namespace whelk::mocks
