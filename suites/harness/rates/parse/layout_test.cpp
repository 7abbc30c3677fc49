// Tests which captures of a report are paired, and the effect of its notes and marker files.
#include "../captures.hpp"

namespace whelk::rates {
namespace {

using metric::kContainerUsage;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

class ReportLayout : public Captures {
 protected:
  // Sample N has used N * N seconds at second N, so that each pair has a different rate.
  void WriteSample(std::string_view report, int n, std::string_view node = "srv1.lan") const {
    Write(fmt::format("{}/tenant-cpu-throttle/sample-{}/{}.txt", report, n, node),
          UsageRow(std::to_string(n * n), n) + Ending(n, n));
  }

  void WritePair(std::string_view report) const {
    WriteSample(report, 1);
    WriteSample(report, 2);
  }

  const std::string one = "r/tenant-cpu-throttle/sample-1";
  const std::string two = "r/tenant-cpu-throttle/sample-2";
};

TEST_F(ReportLayout, EveryWayToNameAPairFindsItOnce) {
  WritePair("r");
  for (const std::vector<std::string>& names :
       std::vector<std::vector<std::string>>{{"."},
                                             {"r/tenant-cpu-throttle/"},
                                             {one, two + "/."},
                                             {two, one},
                                             {"r", one},
                                             {one + "/srv1.lan.txt", two + "/srv1.lan.txt"}}) {
    const Rates results = OfPaths(names);
    ASSERT_THAT(results, Gives(kContainerUsage, 3.0)) << names[0];
    EXPECT_EQ(results.rates[0].subject.node, "srv1.lan");
    EXPECT_EQ(results.rates[0].report, "");
    EXPECT_THAT(ReasonsIn(results), IsEmpty());
  }
}

TEST_F(ReportLayout, ReportMayLieInADirectoryNamedLikeASample) {
  WritePair("sample-7");
  EXPECT_THAT(OfPaths({"sample-7"}), Gives(kContainerUsage, 3.0));
}

TEST_F(ReportLayout, SamplesFollowTheirNumbers) {
  for (const int n : {9, 10, 11}) WriteSample("r", n);
  const Rates results = OfPaths({"r"});
  EXPECT_THAT(results, Gives(kContainerUsage, 19.0, 21.0));
  EXPECT_EQ(results.rates.at(0).reading, 10);
}

TEST_F(ReportLayout, SnapshotsAreNeverPairedWithEachOther) {
  WriteSample("snapshots/a", 1);
  WriteSample("snapshots/b", 2);
  WriteSample("snapshots/b", 3);
  const Rates results = OfPaths({"."});
  EXPECT_THAT(results, AllOf(Gives(kContainerUsage, 5.0), Explains("only one reading")));
  EXPECT_EQ(results.rates.at(0).report, "b");
  EXPECT_EQ(results.unavailable.at(0).report, "a");
}

TEST_F(ReportLayout, DirectoriesAndFilesOfAnyNameArePairedAsGiven) {
  Write("old/srv1.txt", UsageRow("1", 1) + Ending(1, 1));
  Write("new/srv1.txt", UsageRow("3", 2) + Ending(2, 2));
  EXPECT_THAT(OfPaths({"old", "new"}), Gives(kContainerUsage, 2.0));
  EXPECT_EQ(OfPaths({"old/srv1.txt", "new/srv1.txt"}).rates.at(0).subject.node, "srv1");
}

TEST_F(ReportLayout, RawScrapesInDirectoriesNameANodeOnlyIfTwoAreOfAKind) {
  for (const int n : {1, 2}) {
    Write(fmt::format("{}/cadvisor.txt", n), UsageRow(std::to_string(n), n));
    Write(fmt::format("{}/stat.txt", n), fmt::format("cpu  {} 0 0 0\n", n));
  }
  EXPECT_EQ(OfPaths({"1", "2"}).rates.at(0).subject.node, "");
  for (const int n : {1, 2}) Write(fmt::format("{}/z.txt", n), fmt::format("cpu  {} 0 0 0\n", n));
  EXPECT_EQ(OfPaths({"1", "2"}).rates.back().subject.node, "z");
}

TEST_F(ReportLayout, BothPairsOfABadSampleHaveAReason) {
  for (const int n : {1, 3}) WriteSample("r", n);
  Write(two + "/srv1.lan.txt", "[the use is unknown]\n" + Ending(2, 2));
  EXPECT_THAT(OfPaths({"r"}),
              AllOf(Explains("sample-2: "), Explains("sample-3: the previous reading")));
}

TEST_F(ReportLayout, SummaryWithDamagedNotesIsNotTrusted) {
  Write("r/kubelet-summary/sample-1/a.json", R"({"node": {"cpu": {"usageNanoCores": 2e9}}})");
  Write("r/kubelet-summary/sample-1/a.txt", "\xff\xfe[");
  EXPECT_THAT([&] { OfPaths({"r"}); }, ThrowsMessage<Error>(HasSubstr("a.txt:1")));
}

TEST_F(ReportLayout, TimestampsInSecondsAreRefused) {
  EXPECT_THAT(ErrorOf({ReplaceAll(UsageRow("1", 1), "000\n", "\n")}),
              HasSubstr("1:1: this is OpenMetrics"));
}

TEST_F(ReportLayout, RawScrapesArePairedByKind) {
  EXPECT_THAT(Of({UsageRow("1", 1), "cpu  0 0 0 0\n", UsageRow("3", 2), "cpu  1 0 0 1\n"}),
              AllOf(Gives(kContainerUsage, 2.0), Gives(metric::kUserRatio, 0.5)));
}

TEST_F(ReportLayout, OtherFilesAreIgnored) {
  WritePair("r");
  for (const char* name : {"README.txt", "srv1.lan.json", "pods.json"}) {
    Write(one + "/" + name, std::string_view(name).ends_with("json") ? "{}" : "Read me\n");
  }
  for (const char* name : {"srv1.lan.READ-WARNINGS.txt", "READ-WARNINGS.txt", "srv1.lan.txt~",
                           "srv1.lan.read-error.log", "._srv1.lan.txt", "../../dmesg/srv1.txt"}) {
    Write(two + "/" + name, "the state is unknown\n");
  }
  std::filesystem::create_directory_symlink("..", directory.path() / "r/loop");
  const Rates results = OfPaths({"r"});
  EXPECT_THAT(results, Gives(kContainerUsage, 3.0));
  EXPECT_THAT(ReasonsIn(results), IsEmpty());
}

TEST_F(ReportLayout, MissingSiblingGivesAReasonAndIsNotBridged) {
  for (const int n : {1, 3}) WriteSample("r", n, "a");
  for (const int n : {1, 2, 3}) WriteSample("r", n, "b");
  EXPECT_THAT(OfPaths({"r"}), AllOf(Gives(kContainerUsage, 3.0, 5.0),
                                    Explains("a// : sample-2: the sibling capture is missing")));
}

TEST_F(ReportLayout, MarkedCaptureGivesItsReasonAndNoNumber) {
  WriteSample("r", 1);
  const std::string row = UsageRow("4", 2);
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"[the use is unknown: no rows]\n" + Ending(2, 2), "unknown: no rows"},
           {"what they got is unknown: not read\n" + Ending(2, 2, 1), "unknown: not read"},
           {row + "container_cpu{a=\"\n[the use is incomplete: cut]\n", "incomplete: cut"},
           {"cpu  1 2 3 4\nintr 1these counters are incomplete: cut\n", "incomplete: cut"},
           {"this node reports no InternalIP, so it was not asked\n", "no InternalIP"},
           {row + Ending(2, 2, 124), "exited 124"},
           {Ending(2, 2), "no counters"}}) {
    Write(two + "/srv1.lan.txt", content);
    EXPECT_THAT(OfPaths({"r"}), Withholds(kContainerUsage, words));
  }
}

TEST_F(ReportLayout, SentencesAreNotesOnlyInACollectorsFile) {
  const std::string noted = UsageRow("4", 2) + "these counters are cumulative\n";
  EXPECT_THAT(Of({UsageRow("1", 1), noted + Ending(2, 2)}), Gives(kContainerUsage, 3.0));
  EXPECT_THAT(ErrorOf({noted}), HasSubstr("1:2: expected a row of counters"));
}

TEST_F(ReportLayout, MarkersAreQuoted) {
  WritePair("r");
  Write(one + "/COLLECTION-TRUNCATED.txt", "stopped after 3\n");
  EXPECT_THAT(OfPaths({"r"}), AllOf(Gives(kContainerUsage, 3.0), Explains("stopped after 3")));
  Write(two + "/COLLECTION-FAILED.txt", "no kubectl\n\x1b[0m\n");
  EXPECT_THAT(OfPaths({"r"}), Withholds(kContainerUsage, "failed: no kubectl; \\x1b"));
}

TEST_F(ReportLayout, SummaryIsJudgedByTheNotesBesideIt) {
  const std::string stem = "r/kubelet-summary/sample-1/srv1";
  Write(stem + ".json", R"({"node": {"cpu": {"usageNanoCores": 2e9}}})");
  Write(stem + ".txt", Ending(1, 1));
  EXPECT_EQ(OfPaths({"r"}).rates.at(0).subject.node, "srv1");
  Write(stem + ".txt", "[the summary is incomplete: cut]\n" + Ending(1, 1, 1));
  EXPECT_THAT(OfPaths({stem + ".json"}), Withholds(metric::kNodeUsage, "incomplete"));
}

TEST_F(ReportLayout, NetworkCountersAreReadOnce) {
  Write("r/tenant-network-counters/a.txt", CpuRow("network_receive_bytes_total", "1", 1));
  EXPECT_THAT(OfPaths({"r"}), Explains("a// : there is only one reading"));
}

TEST_F(ReportLayout, DamagedCaptureIsAnErrorOnlyIfNoRateIsLeft) {
  WriteSample("r", 1);
  Write(two + "/srv1.lan.txt", UsageRow("4", 2) + UsageRow("x", 2));
  EXPECT_THAT([&] { OfPaths({"r"}); }, ThrowsMessage<Error>(HasSubstr("srv1.lan.txt:2: ")));
  WritePair("other");
  EXPECT_THAT(OfPaths({"."}), AllOf(Gives(kContainerUsage, 3.0), Explains("srv1.lan.txt:2: ")));
}

TEST_F(ReportLayout, DirectoryWithoutCapturesGivesAReasonAndNoDirectoryAnError) {
  Write("r/notes.txt", "hello\n");
  EXPECT_THAT(OfPaths({"r"}), Explains("no capture was found"));
  EXPECT_THAT([&] { OfPaths({"gone"}); }, ThrowsMessage<Error>(HasSubstr("gone: No such file")));
}

}  // namespace
}  // namespace whelk::rates
