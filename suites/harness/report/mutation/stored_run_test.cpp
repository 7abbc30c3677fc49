// Reading JSON reports back, and merging them.
#include <array>

#include <gmock/gmock.h>

#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/report/mutation/merge.hpp>
#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/report/mutation/position.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

#include "sample_run.hpp"

namespace whelk {
namespace {

class StoredRun : public testing::Test {
 protected:
  // Returns the shards in reverse order, each as if from a different machine.
  MutationRun ThroughShards(std::size_t count) const {
    std::vector<std::filesystem::path> files;
    for (std::size_t number = count; number > 0; --number) {
      files.push_back(folder.path() / std::to_string(number));
      const std::string root = number == 1 ? "/project" : "/elsewhere/" + std::to_string(number);
      Broadcast<MutationJson>(SampleRun({number, count}, root), files.back());
    }
    return MergeReports(files);
  }

  // Returns the error, or an empty text if the report is accepted. Any exception other than an
  // Error fails the test.
  std::string Refusal(const std::string& report) const {
    const std::filesystem::path file = folder.path() / "r.json";
    WriteFile(file, report);
    try {
      Printed(MergeReports({&file, 1}));
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

  TempDir folder;
  std::string json = Written<MutationJson>(SampleRun());
};

TEST_F(StoredRun, MergedShardsEqualTheWholeRun) {
  for (const std::size_t count : {1U, 3U, 5U, 14U}) {
    SCOPED_TRACE(count);
    const MutationRun merged = ThroughShards(count);
    EXPECT_EQ(Written<MutationJson>(merged), json);
    EXPECT_EQ(Written<MutationHtml>(merged), Written<MutationHtml>(SampleRun()));
    EXPECT_EQ(Printed(merged), Printed(SampleRun()));
  }
}

TEST_F(StoredRun, MayHaveNoMutants) {
  const std::filesystem::path file = folder.path() / "r.json";
  Broadcast<MutationJson>({}, file);
  EXPECT_EQ(Printed(MergeReports({&file, 1})), "0 mutants: nothing to try\n");
}

TEST_F(StoredRun, IsRefusedWhereverItIsCut) {
  for (std::size_t size = 1; size < json.size() - 1; size += 97) {
    EXPECT_THAT(Refusal(json.substr(0, size)), testing::HasSubstr("is cut short")) << size;
  }
}

TEST_F(StoredRun, DamageIsNamed) {
  const std::vector<std::array<std::string, 3>> rows{
      {R"("Killed")", R"("Pending")", "files/bin/a,b/mutants/0/status is not a known status"},
      {R"("Killed")", "[]", "status is not a string"},
      {R"("column": 1,)", R"("column": 99,)", "start is outside the source"},
      {R"("column": 3,)", R"("column": 6,)", "location ends before it starts"},
      {R"("line": 1)", R"("line": -1)", "line is not a whole number"},
      {R"("killedBy": [)", R"("killedBy": [1,)", "killedBy is not a list of strings"},
      {R"("tests": [)", R"("tests": 1, "_": [)", "tests is not a list"},
      {R"("testFiles": {)", R"("testFiles": 1, "_": {)", "testFiles is not an object"},
      {R"("config")", R"("other")", "the report has no `config`"},
      {R"("minScore": 33.0)", R"("minScore": 101)", "minScore is not a number from 0 to 100"},
      {R"("minScore": 33.0)", R"("minScore": 1e999)", "number that is too large"},
      {R"("count": 1)", R"("count": 0)", "config/shard is not K of N"},
      {R"("count": 1)", R"("count": 1000000000000)", "21/1000000000000, and 999999999979 more"},
      {R"("mutants": {)", R"("mutants": {"lost": {},)", "files holds 12 mutants, not 13"},
      {R"("allMutants": 12)", R"("allMutants": 13)", "do not contain each of"},
      {R"("index": 11)", R"("index": 10)", "do not contain each of"},
      {R"("index": 11)", R"("index": 12)", "do not contain each of"},
      {R"("format": 1)", R"("format": 99)", "use a newer whelk"},
      {R"("whelk")", R"("StrykerJS")", "is not a whelk mutation report"},
  };
  for (const auto& [from, to, refusal] : rows) {
    EXPECT_THAT(Refusal(ReplaceAll(json, from, to)), testing::HasSubstr(refusal));
  }
}

TEST(Position, SurvivesTheRepairOfAnyBytes) {
  const std::vector<std::string> characters{"a",  "\n",   "\r",   "é",   "€",
                                            "😀", "\xff", "\xe2", "\xc0"};
  for (const std::string& first : characters) {
    for (const std::string& second : characters) {
      const std::string before = first + second + "\xed\xa0\x80\xf0\x8f\xbf\xbf" + first;
      const std::string source = before + "!" + second;
      const std::string valid = ValidUtf8(source);
      EXPECT_EQ(LineTable(valid).OffsetAt(LineTable(source).PositionAt(before.size())),
                valid.find('!'))
          << source;
      EXPECT_FALSE(Contains(valid, "\xed") || Contains(valid, "\xf0\x8f")) << source;
    }
  }
}

}  // namespace
}  // namespace whelk
