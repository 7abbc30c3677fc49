// fixtures/reports/format-1 holds reports as users have stored them. Never regenerate them.
#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MergeCommand : public ScratchProject {
 protected:
  MergeCommand() { std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/reports/format-1", root); }

  Execution Merge(const std::string& words) const { return Sh(R"("$WHELK" merge )" + words); }

  void Change(const std::string& file, std::string_view from, std::string_view to) const {
    Write(file, ReplaceAll(ReadFile(root / file), from, to));
  }
};

TEST_F(MergeCommand, ReadsFormat1InAnyOrder) {
  const Execution run = Merge("--details 3.json --json all.json 1.json 2.json");
  EXPECT_THAT(run, Exits(1, "12 mutants: 2 killed, 3 survived, 1 stale, 1 invalid, 2 timeout"));
  EXPECT_THAT(run.out, HasSubstr("+ [ -n \"$1\" ] || exit 0\n"));
  EXPECT_EQ(Merge("--details all.json --html all.html").out, run.out);
  EXPECT_THAT(ReadFile(root / "all.html"), HasSubstr("<ins>exit 0</ins>"));
}

TEST_F(MergeCommand, TakesAByteOrderMarkAndCrlf) {
  const std::string plain = Merge("?.json").out;
  Write("2.json", "\xef\xbb\xbf" + ReplaceAll(ReadFile(root / "2.json"), "\n", "\r\n"));
  EXPECT_THAT(Merge("?.json"), AllOf(Exits(1, plain), Exits(1, "12 mutants")));
}

TEST_F(MergeCommand, ExitsByTheMinimumScore) {
  Merge("?.json --json all.json");
  Change("all.json", R"("named")", R"("generated")");
  EXPECT_THAT(Merge("all.json"), Exits(0, "meets the minimum of 33%"));
  Change("all.json", "33.0", "37");
  EXPECT_THAT(Merge("all.json"), Exits(1, "is below the minimum of 37%"));
}

TEST_F(MergeCommand, RefusesAllButEachShardOnce) {
  const std::string second = ReadFile(root / "2.json");
  Write("copy", second);
  Write("of-4", ReplaceAll(second, R"("count": 3)", R"("count": 4)"));
  Write("later", ReplaceAll(second, "f00d", "beef"));
  Write("strict", ReplaceAll(second, "33.0", "90"));
  Write("cut", second.substr(0, second.find("allMutants")));
  Write("empty", "");
  Write("text", "\nok 1\n");
  Write("list", "[]");
  const std::vector<std::pair<std::string, std::string>> rows{
      {"", "REPORT is required"},
      {"2.json", "missing shards 1/3, 3/3;"},
      {"1.json 2.json", "missing shard 3/3;"},
      {"?.json copy", "shard 2/3 is repeated, in 2.json and copy"},
      {"1.json of-4 3.json", "they are shards 1/3 and 2/4"},
      {"1.json later 3.json", "1.json and later are not shards of the same run"},
      {"1.json strict 3.json", "their --min-score differs"},
      {"1.json cut 3.json", "cut:3: the report is cut short"},
      {"empty", "empty is empty"},
      {"text", "text:2: this is not JSON"},
      {"list", "list is not a whelk mutation report"},
      {"absent", "absent: No such file"},
      {".", "Is a directory"},
      {"?.json --html ./3.json", "would overwrite ./3.json"},
  };
  for (const auto& [words, refusal] : rows) {
    EXPECT_THAT(Merge("--json all.json " + words), Exits(2, refusal));
  }
  EXPECT_FALSE(std::filesystem::exists(root / "all.json"));
}

TEST_F(MergeCommand, AnnotatesOnlyOnGithubAndThereTextIsNoCommand) {
  EXPECT_THAT(Merge("--details ?.json").out,
              AllOf(Not(HasSubstr("::warning")), HasSubstr("   ::two\n")));
  environment["GITHUB_ACTIONS"] = "true";
  environment["GITHUB_WORKSPACE"] = "/";
  EXPECT_THAT(Merge("--details ?.json").out,
              AllOf(HasSubstr("::warning file=project/lib.sh,line=2,col=12,"),
                    Not(HasSubstr("   ::two\n")), Not(HasSubstr("##[error]"))));
}

}  // namespace
}  // namespace whelk
