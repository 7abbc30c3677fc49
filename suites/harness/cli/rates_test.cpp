// whelk rates, as a script would call it.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

class RatesCommand : public ScratchProject {
 protected:
  RatesCommand() {
    Write("1", "cpu  100 0 0 100 0 0 0 100 0 0\n");
    Write("2", "cpu  150 0 0 125 0 0 0 125 0 0\n");
  }

  Execution Rates(const std::string& arguments) const {
    return Sh(R"("$WHELK" rates )" + arguments);
  }
};

TEST_F(RatesCommand, PrintsEachFormat) {
  EXPECT_THAT(Rates("1 2"), Exits(0, "25.0%\n"));
  EXPECT_THAT(Rates("--format prometheus 1 2"), Exits(0, R"(steal_ratio{reading="2"} 0.25)"));
  EXPECT_THAT(Rates("1 2 --format=json"),
              Exits(0, R"({"metric":"node.cpu.steal_ratio","value":0.25})"));
}

TEST_F(RatesCommand, WithNoRateExitsOneAndStillWritesEverything) {
  const Execution run = Rates("--format json --html page.html 1 1");
  EXPECT_THAT(run, Exits(1, "same sample"));
  EXPECT_EQ(nlohmann::json::parse(run.out).at("rates"), nlohmann::json::array());
  EXPECT_THAT(ReadFile(root / "page.html"), testing::HasSubstr("same sample"));
}

TEST_F(RatesCommand, ATotalIsNoRate) {
  Write("s", R"({"node": {"cpu": {"usageCoreNanoSeconds": 1}}})");
  EXPECT_THAT(Rates("--format json s"), Exits(1, "k8s.node.cpu.time"));
  Sh("mkdir -p r/sample-1 r/sample-2; cp s r/sample-1/n.json; head -c 20 s >r/sample-2/n.json");
  EXPECT_THAT(Rates("r"), Exits(2, "n.json:1"));
}

TEST_F(RatesCommand, ACaptureInAnotherCollectorsFolderIsStillShown) {
  for (const std::string n : {"1", "2"}) {
    Write("tenant-network-counters/sample-" + n + "/a.txt", ReadFile(root / n));
    Write("tenant-network-counters/sample-" + n + "/b.txt",
          fmt::format("container_cpu_usage_seconds_total{{container=\"c\",namespace=\"n\",pod="
                      "\"p\"}} {0} 170000000{0}000\n",
                      n));
  }
  EXPECT_THAT(Rates("."), testing::AllOf(Exits(0, "25.0%"), Exits(0, "1.000")));
}

TEST_F(RatesCommand, AnEmptyValueDoesNotSwallowTheNextWord) {
  EXPECT_THAT(Rates("--feature-gates= 1 2"), Exits(2, "--feature-gates= has an empty value"));
}

TEST_F(RatesCommand, GateIsOffUnlessTurnedOn) {
  for (const int n : {1, 2}) {
    Write(fmt::format("summary{}", n),
          fmt::format(R"({{"node": {{"cpu": {{"time": "2024-01-01T00:00:0{0}Z",
              "usageNanoCores": 250000000, "usageCoreNanoSeconds": {0}000000000}}}}}})",
                      n));
  }
  const auto with = [&](const std::string& flags) {
    return Rates(ReplaceAll(flags, "GATE", "receiver.kubeletstats.cpuUsageScrapeBased") +
                 " --format prometheus summary1 summary2");
  };
  for (const char* on : {"--feature-gates GATE", "--feature-gates=+GATE"}) {
    EXPECT_THAT(with(on), Exits(0, "k8s_node_cpu_usage{reading=\"2\"} 1\n")) << on;
  }
  for (const char* off : {"", "--feature-gates -GATE", "--feature-gates=-GATE",
                          "--feature-gates +GATE --feature-gates -GATE"}) {
    EXPECT_THAT(with(off), Exits(0, "k8s_node_cpu_usage{reading=\"2\"} 0.25\n")) << off;
  }
}

TEST_F(RatesCommand, LongOutputComesWhole) {
  std::string files;
  for (int i = 0; i <= 300; ++i) {
    Write(fmt::format("s{}", i), fmt::format("cpu  {} 0 0 0 0 0 0 0\n", i));
    files += fmt::format(" s{}", i);
  }
  EXPECT_EQ(nlohmann::json::parse(Rates("--format json" + files).out).at("rates").size(), 300U * 8);
}

TEST_F(RatesCommand, BadUsageOrInputExitsTwo) {
  EXPECT_THAT(Rates(""), Exits(2, "PATH is required"));
  EXPECT_THAT(Rates("1 absent"), Exits(2, "absent"));
  EXPECT_THAT(Rates("--format yaml 1 2"), Exits(2, "prometheus"));
  EXPECT_THAT(Rates("--feature-gates=some.gate 1 2"), Exits(2, "some.gate"));
  EXPECT_THAT(Rates("1 2 >/dev/full"), Exits(2, "cannot write to standard output"));
}

TEST_F(RatesCommand, PageNeverReplacesAScrape) {
  Write("3", ReadFile(root / "2"));
  EXPECT_THAT(Rates("--html 2 1 2"), Exits(2, "would overwrite 2"));
  // As when the page's name is forgotten before a glob.
  EXPECT_THAT(Rates("--html 1 2 3"), Exits(2, "1 is not a web page"));
  EXPECT_THAT(Sh("cat 1 2"), Exits(0, "100 0 0\ncpu  150"));
  EXPECT_THAT(Rates("--html page 1 2 && \"$WHELK\" rates --html page 1 2"), Exits(0, "steal"));
}

TEST_F(RatesCommand, SignalEndsAWaitForInput) {
  // The shell's open returns once whelk has opened the pipe too.
  EXPECT_THAT(Sh(R"sh(mkfifo pipe; "$WHELK" rates pipe 2 & exec 3>pipe; kill $!; wait $!)sh"),
              Exits(143, ""));
}

}  // namespace
}  // namespace whelk
