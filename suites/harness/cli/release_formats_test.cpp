// fixtures/release-0.1 holds files as release 0.1 read and wrote them. Never regenerate them.
#include <nlohmann/json.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

class ReleaseFormats : public ScratchProject {
 protected:
  ReleaseFormats() {
    std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/release-0.1", root,
                          std::filesystem::copy_options::recursive);
  }
};

TEST_F(ReleaseFormats, WhelkTomlAndMutantsFilesGiveTheSameMutantsAndVerdicts) {
  EXPECT_EQ(Sh(R"(cd project; "$WHELK" mutate --list)").out, ReadFile(root / "mutant-ids.txt"));
  EXPECT_THAT(Sh(R"(cd project; "$WHELK" mutate --unconfined)"), Exits(0, "8 mutants: 8 killed\n"));
}

TEST_F(ReleaseFormats, StoredShardsMergeWithEachOtherAndWithNewOnes) {
  EXPECT_THAT(Sh(R"("$WHELK" merge shards/1.json shards/2.json)"),
              Exits(0, "8 mutants: 8 killed\n"));
  EXPECT_THAT(Sh(R"(cd project; "$WHELK" mutate --unconfined --min-score 50 --shard 2/2 \
                      --json ../new.json >/dev/null && "$WHELK" merge ../shards/1.json ../new.json)"),
              Exits(0, "8 mutants: 8 killed\n"));
}

TEST_F(ReleaseFormats, ACaptureDirectoryGivesTheSameRatesAndFindings) {
  const auto stored = nlohmann::json::parse(ReadFile(root / "rates.json"));
  const auto now = nlohmann::json::parse(Sh(R"("$WHELK" rates --format json captures)").out);
  ASSERT_FALSE(stored.at("rates").empty());
  EXPECT_EQ(now.at("rates"), stored.at("rates"));
  ASSERT_EQ(now.at("diagnoses").size(), stored.at("diagnoses").size());
  for (std::size_t index = 0; index < stored.at("diagnoses").size(); ++index) {
    EXPECT_EQ(now.at("diagnoses")[index].at("findings"),
              stored.at("diagnoses")[index].at("findings"));
  }
}

}  // namespace
}  // namespace whelk
