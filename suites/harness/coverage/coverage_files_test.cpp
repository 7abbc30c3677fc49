// Which files `whelk run --coverage` measures, and what it says when it can measure none.
#include <whelk/support/text.hpp>

#include "../scratch_project.hpp"

namespace whelk {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CoveredFiles : public ScratchProject {
 protected:
  // Runs one test, which counts its runs.
  Execution Cover(const std::string& body) const {
    Write("test/a.bats", "@test one {\necho >>\"$HOME/runs\"\n" + body + "\n}\n");
    return Sh(R"("$WHELK" run --coverage "$HOME/c" test)");
  }

  std::string Report(const std::string& name = "lcov.info") const {
    return ReadFile(holder.path() / "c" / name);
  }

  std::size_t Runs() const { return ReadFile(holder.path() / "runs").size(); }

  std::vector<std::string> Files() const {
    std::vector<std::string> files;
    for (const std::string& line : Lines(Report())) {
      if (line.starts_with("SF:")) files.push_back(line.substr(3));
    }
    return files;
  }
};

TEST_F(CoveredFiles, IncludeEachSourcedFileWhateverItsName) {
  Write("optlib", "on() {\n  . ./.ci/inner.conf\n}\noff() {\n  :\n}\n");
  Write(".ci/inner.conf", "# Settings\nA=1\n");
  Write("plugins/first.txt", "on\n");
  Write("vendor/util.sh", "B=1\n");
  Write("unused", "C=1\n");
  EXPECT_THAT(Cover(R"(. ./optlib; for f in plugins/*; do . "$f"; done; dash -c '. vendor/*')"),
              Exits(0, "4 of 5 lines ran"));
  EXPECT_THAT(Files(),
              ElementsAre(".ci/inner.conf", "optlib", "plugins/first.txt", "vendor/util.sh"));
}

TEST_F(CoveredFiles, LeaveOutDataThatLooksLikeCodeAndKeepItIntact) {
  Write("data.env", "A=1\n");
  Write("lib", "B=1\n");
  EXPECT_THAT(Cover(R"sh([ "$(cat data.env)" = A=1 ]; . ./lib)sh"),
              AllOf(Exits(0, "1 of 1 line ran"), Not(Exits(0, "otherwise"))));
  EXPECT_THAT(Files(), ElementsAre("lib"));
}

TEST_F(CoveredFiles, CostNoFurtherRunForHelpersOrPlainData) {
  Write("lib.sh", "A=1\n");
  Write("test/helper.bash", "B=1\n");
  Write("test/bats-assert/load.bash", "C=1\n");
  Write("test/notes.txt", "Some words.\n");
  Write("test/reply.json", "{\n  \"a\": 1\n}\n");
  EXPECT_THAT(Cover(". ./lib.sh; load helper; load bats-assert/load; cat test/*.txt test/*.json"),
              Exits(0, "test/bats-assert is left out"));
  EXPECT_THAT(Files(), ElementsAre("lib.sh", "test/helper.bash"));
  EXPECT_EQ(Runs(), 2U);
}

TEST_F(CoveredFiles, ManyDataFilesCostFewRuns) {
  for (const char digit : std::string("12345678")) Write(std::string("data/") + digit, "A=1\n");
  EXPECT_THAT(Cover(R"sh(for f in data/*; do [ "$(cat "$f")" = A=1 ]; done)sh"),
              AllOf(Exits(0, "data/8 is left out"), Not(Exits(0, "otherwise"))));
  EXPECT_EQ(Runs(), 5U);
}

TEST_F(CoveredFiles, IncludeASourceThatIsRunThroughAHardLink) {
  Write("lib/a.sh", "A=1\n");
  Sh("mkdir bin; ln lib/a.sh bin/first; ln lib/a.sh lib/b.sh");
  EXPECT_THAT(Cover("sh bin/first"), Exits(0, "2 of 2 lines ran"));
  EXPECT_THAT(Report(), HasSubstr("SF:lib/a.sh\nFNF:0\nFNH:0\nDA:1,1\n"));
}

TEST_F(CoveredFiles, NoLinesAreNotFullCoverage) {
  Write("../above.sh", "A=1\n");
  Write("empty.sh", "# Nothing.\n");
  EXPECT_THAT(Cover(". ../above.sh"),
              AllOf(Exits(0, "no line to measure"), Exits(0, "is above"), Not(Exits(0, "%"))));
  EXPECT_EQ(Report(), "");
  EXPECT_THAT(Report("cobertura.xml"),
              AllOf(HasSubstr("line-rate=\"0.0000\""), Not(HasSubstr("line-rate=\"1"))));
}

TEST_F(CoveredFiles, CodeAboveTheRootIsSuspectedThoughOtherLinesRan) {
  Write("../above.sh", "A=1\n");
  Write("helper.bash", ". ../above.sh\n");
  EXPECT_THAT(Cover(". ./helper.bash"), Exits(0, "loads code from above"));
}

TEST_F(CoveredFiles, CodeThatNeverRanGetsItsLikelyCause) {
  Write("lib.sh", "A=1\n");
  Write("../committed.sh", "A=1\n");
  EXPECT_THAT(Cover(". ~/committed.sh"), AllOf(Exits(0, "0 of 1 line"), Exits(0, "git's HEAD")));
  EXPECT_THAT(Cover(". ./lib.sh"), AllOf(Exits(0, "1 of 1 line"), Not(Exits(0, "git's HEAD"))));
}

// genhtml 2 refuses any other file.
TEST_F(CoveredFiles, EachFunctionStartsOnAMeasuredLineOfItsOwn) {
  Write("lib.sh", "outer() {\n  inner() {\n    :\n  }\n  # Words.\n  :\n}\n");
  Cover(". ./lib.sh; outer");
  EXPECT_THAT(Report(),
              AllOf(HasSubstr("FN:3,inner\nFN:6,outer\n"), HasSubstr("DA:3,0\nDA:6,1\nLF:2\n")));
}

}  // namespace
}  // namespace whelk
