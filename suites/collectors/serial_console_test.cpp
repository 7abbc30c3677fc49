// Tests the collector of each guest's serial console.
#include "fixture.hpp"

namespace whelk::collectors {

TEST_P(SerialConsole, KeepsEachGuestsConsole) {
  GrowTo(2);
  const auto run = Collect();
  EXPECT_THAT(run, HasArtifact(Capture(1), StartsWith("virt-launcher-1 is booting\n")));
  EXPECT_THAT(run, HasArtifact(Capture(2), StartsWith("virt-launcher-2 is booting\n")));
}

TEST_P(SerialConsole, AsksForAtMostOneMebibyte) {
  EXPECT_THAT(Collect(), EveryCall(Read(), HasFlag("--limit-bytes", "1048576")));
}

TEST_P(SerialConsole, WalkStopsAtSixPods) {
  GrowTo(8);
  const auto run = Collect();
  EXPECT_THAT(run, HasCalls(6U, Read()));
  EXPECT_THAT(run, HasArtifact(Path("COLLECTION-TRUNCATED.txt"), ContainsRegex(" 6 .*; 8 ")));
}

TEST_P(SerialConsole, HungReadIsCutOff) {
  On(Read(), Reply().Out("booting\n").ThenHang());
  const auto run = Collect();
  EXPECT_THAT(run, EveryCall(ClusterCall(), IsBounded()));
  EXPECT_THAT(run.File(Capture()),
              AllOf(StartsWith("booting\n"), LastLine("[capture exit code: 124]")));
}

}  // namespace whelk::collectors
