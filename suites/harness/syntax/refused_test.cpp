// Tests scripts that shfmt cannot take as they are: those with a statement that it refuses, and
// large ones.
#include <gmock/gmock.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/probes.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;

std::vector<std::string> RefusedTexts(const std::string& source) {
  std::vector<std::string> texts;
  for (const RefusedStatement& each : RefusedStatements(source, "lib.sh")) {
    texts.push_back(source.substr(each.begin, each.end - each.begin));
  }
  return texts;
}

std::vector<std::string> ChangeIdsOf(const std::string& source) {
  std::vector<std::string> ids;
  for (const Change& change : ListChanges(source, "lib.sh")) ids.push_back(change.id);
  return ids;
}

TEST(RefusedStatement, IsTheSmallestThatHoldsTheRefusedCode) {
  // In each script, the statement is between "@|" and "|@".
  for (const std::string marked :
       {"f() {\t@|! ! true|@; exit 3; }\n", "a\n@|! ! b|@ && c\n", "if @|! ! a|@; then b; fi\n",
        "case $1 in\na) @|! ! b|@ ;;\nc) d ;;\nesac\n", ": ${x:-$(@|! ! true|@)}\n",
        "a\n@|x=$((cd a\n  pwd) 2>&1)|@\nb\n", "@|! ! a \\\n  'b;c'|@\nd\n",
        "@|! ! cat <<E\nif\nE|@\nb\n", "@|! ! a # b; c|@\nd\n"}) {
    const std::size_t begin = marked.find("@|") + 2;
    EXPECT_THAT(RefusedTexts(ReplaceAll(ReplaceAll(marked, "@|", ""), "|@", "")),
                ElementsAre(marked.substr(begin, marked.find("|@") - begin)))
        << marked;
  }
}

TEST(RefusedStatement, HasItsOwnLineInTheWarning) {
  const auto refused = RefusedStatements("! ! a \\\n b\n:\n! ! c\n", "lib.sh");
  ASSERT_EQ(refused.size(), 2);
  EXPECT_THAT(refused[1].message, testing::StartsWith("lib.sh:4: shfmt cannot read"));
}

TEST(RefusedStatement, GetsNoMutantsAndChangesNoOtherId) {
  const std::string before = "f() {\n  [ -n \"$1\" ] || return 2\n";
  const std::string after = "  rm \"$1\"\n}\n";
  EXPECT_THAT(ChangeIdsOf(before + "  echo \"$((cd \"$1\" && pwd) 2>&1)\"\n" + after),
              testing::AllOf(testing::Not(testing::IsEmpty()), ChangeIdsOf(before + after)));
}

TEST(RefusedStatement, LeavesTheMutantsAroundItValid) {
  const std::string source = "if ! ! a; then\n  ! ! b \\\n c || exit 1\nfi\nd && ! ! e\n";
  const std::vector<Change> changes = ListChanges(source, "lib.sh");
  EXPECT_FALSE(changes.empty());
  for (const Change& change : changes) {
    const std::string mutated =
        source.substr(0, change.begin) + change.replacement + source.substr(change.end);
    EXPECT_EQ(SyntaxError(mutated, Dialect::kBash), std::nullopt) << mutated;
  }
}

TEST(RefusedStatement, GetsNoProbeIfItReadsTheStatusOfAPipeline) {
  EXPECT_EQ(Probes("a\n! ! b\n", "lib.sh").commands().size(), 2);
  EXPECT_EQ(Probes("a\n! ! b \"${PIPESTATUS[0]}\"\n", "lib.sh").commands().size(), 1);
}

TEST(LargeScript, IsNotSplitInsideAStatement) {
  const std::string filler = '#' + std::string(40'000, '-') + '\n';
  const std::vector<std::string> functions{"a() {\ncat <<E\n" + filler + "}\nno() { :; }\nE\n}",
                                           "b() {\n" + filler + ":\n}",
                                           "e() {\n" + filler + filler + "cat <<E\n}\nE\n}",
                                           "c() {\n: '" + filler + "}\n'\n}", "d() { :; }"};
  const std::string source = Join(functions, "\n") + '\n';
  std::vector<std::string> found;
  for (const FunctionDefinition& each : Functions(*ParseShell(source, "lib.sh"))) {
    found.push_back(source.substr(each.begin, each.end - each.begin));
  }
  EXPECT_TRUE(found == functions);
}

}  // namespace
}  // namespace whelk
