// Tests the properties of all generated changes: they parse, differ, keep their ids,
// and can be ignored.
#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>

#include "mutated.hpp"

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

class AwkwardScript : public testing::TestWithParam<const char*> {};

TEST_P(AwkwardScript, HasDistinctChangesThatParseAndKeepItsLines) {
  const std::string source = GetParam();
  const Dialect dialect = DeclaredDialect(source);
  ASSERT_EQ(SyntaxError(source, dialect), std::nullopt);
  const std::vector<Change> changes = ListChanges(source, "lib.sh");
  ASSERT_FALSE(changes.empty());
  EXPECT_TRUE(std::ranges::is_sorted(changes, {}, &Change::begin));
  std::set<std::string> scripts{source};
  for (const Change& change : changes) {
    const std::string script = WithChange(source, change);
    EXPECT_EQ(SyntaxError(script, dialect), std::nullopt) << script;
    EXPECT_EQ(std::ranges::count(script, '\n'), std::ranges::count(source, '\n')) << script;
    EXPECT_TRUE(scripts.insert(script).second) << script;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Changes, AwkwardScript,
    testing::Values(
        "#!/bin/sh\nif a <<A; then b; fi\n$(c || d) ${x:-y}\nA\ncat <<A <<-B | b \\\n c && "
        "d\nA\n\tB\n",
        "#!/bin/sh\n[ -f a ] && cat <<A &&\ntext\nA\n b\ncase a in a) b\ncat <<A\ntext\nA\n;; esac",
        "#!/bin/sh\nif(a)then b;fi;x=$([ a ]&&(b));y=$(! (a) && b);{ a||(b) };while(a)do b;done",
        "#!/bin/sh\na \\\n  >f \\\n  2>&1 \\\n  || # why\n  b 'c\nd' &\ntimeout \\\n 5 \\\n a",
        "#!/bin/sh\nx=`a \"$b\" || c`; y=`a \\`b || c\\` \\$d`; >f; 2>f a; f() { a; } >f",
        "\xef\xbb\xbf"
        "a 'é' \"$b/é\" || c \xff 1 # \xfe\n[ -n \"$a\" ]",
        "(a) || b\r\n{ a; } >f\r\nc \"$d\" 1\r\n",
        "if [[ ! -z $a && ( $b -lt 3 || $c =~ ^x ) ]] then time a; elif ((i++<3)) then x+=; fi",
        "for ((i=0;i<3;i++)); do let a=1; b=(\"$c\" [1]=2) ; a &>f <<<$(<f) |& b; done",
        "a >f >f; a || b || b; coproc c { a; }; case a in a) b ;& c) d ;;& esac"));

TEST(Changes, LeaveCommentsAndHeredocTextAlone) {
  const std::string idle = "# a && b 1\n: <<'A' <<B\n${x:-y}\nA\n[ -z \"$a\" ] || exit 1\n";
  EXPECT_THAT(ListChanges(idle + "B\n", "lib.sh"), IsEmpty());
  EXPECT_THAT(Mutated("change-expansion", idle + "${x%y}\nB\n"), ElementsAre(idle + "${x}\nB\n"));
}

// Returns the source from the start of the statement of the change that has this description.
std::string StatementOfChange(const std::string& source, std::string_view description) {
  const std::vector<Change> changes = ListChanges(source, "lib.sh");
  const auto change = std::ranges::find(changes, description, &Change::description);
  return change == changes.end() ? "no such change" : source.substr(change->statement);
}

TEST(Changes, NameTheInnermostStatementThatMustStart) {
  EXPECT_EQ(StatementOfChange("x; a || exit 1", "change `exit 1` to `exit 0`"), "exit 1");
  EXPECT_EQ(StatementOfChange("x; a || b", "drop `|| b`"), "a || b");
  EXPECT_EQ(StatementOfChange("x; a || b", "change `||` to `&&`"), "a || b");
  EXPECT_EQ(StatementOfChange("x; { a; } >f", "drop `>f`"), "{ a; } >f");
  EXPECT_EQ(StatementOfChange("case a in 1) b; c;; esac", "empty the arm `1`"), "b; c;; esac");
  EXPECT_EQ(StatementOfChange("case a in 1) b;; esac", "change `1` to `2`"),
            "case a in 1) b;; esac");
}

// Returns each id with the text from its change up to the next `#`,
// with which a test marks a place.
std::set<std::string> MarkedIds(const std::string& source) {
  std::set<std::string> ids;
  for (const Change& change : ListChanges(source, "lib.sh")) {
    ids.insert(change.id + source.substr(source.find('#', change.begin), 2));
  }
  return ids;
}

TEST(ChangeIds, StayWhenOtherLinesComeAndMove) {
  const std::string f = "f() {\n a || return 1 #a\n if b; then #b\n return 1 #c\n fi\n}\n";
  const std::string g = "g() {\n a || return 1 #d\n}\n";
  const std::string longer_f =
      "f() {\n z || return 1 #x\n if z; then return 1; fi #y\n"
      " if  b; then #b\n z #z\n return 1 #c\n fi\n a ||\n return 1 #a\n}\n";
  EXPECT_THAT(MarkedIds("z #w\n" + g + longer_f), IsSupersetOf(MarkedIds(f + g)));
}

TEST(ChangeIds, DistinguishIdenticalStatements) {
  const std::vector<Change> changes = ListChanges("a\na\n", "lib.sh");
  ASSERT_EQ(changes.size(), 2);
  EXPECT_NE(changes[0].id, changes[1].id);
  EXPECT_THAT(MarkedIds("b\na #1\nb\na #2\n"), IsSupersetOf(MarkedIds("a #1\na #2\n")));
}

TEST(ChangeIds, GiveTheirFile) {
  const std::string id = ListChanges("a", "my dir/a:b.sh").at(0).id;
  EXPECT_THAT(id, testing::MatchesRegex("my dir/a:b.sh:delete-command:[0-9a-f]{8}"));
  EXPECT_EQ(FileOfChange(id), "my dir/a:b.sh");
  for (const char* other : {"", "a-name", "a:unquote:123", ":unquote:01234567", "a::01234567"}) {
    EXPECT_EQ(FileOfChange(other), std::nullopt) << other;
  }
}

// Returns a character for each line: `i` if all its changes are ignored, `-` if none, `?` if some.
std::string IgnoredLines(const std::string& source) {
  std::string marks(Lines(source).size(), ' ');
  for (const Change& change : ListChanges(source, "lib.sh")) {
    char& mark = marks.at(Split(source.substr(0, change.begin), '\n').size() - 1);
    const char own = change.ignored ? 'i' : '-';
    mark = mark == ' ' || mark == own ? own : '?';
  }
  return marks;
}

TEST(Ignore, GivesItsReason) {
  EXPECT_EQ(ListChanges("a #whelk: ignore  only a hint \r\n", "lib.sh").at(0).ignored,
            "only a hint");
}

TEST(Ignore, CoversOneStatement) {
  EXPECT_EQ(IgnoredLines("a\n# whelk: ignore r\n# more\nb 1\nc"), "-  i-");
  EXPECT_EQ(IgnoredLines("a\nb 1 # whelk: ignore r\nc"), "-i-");
  EXPECT_EQ(IgnoredLines("a \\\n 1 # whelk: ignore r\nc"), "ii-");
  EXPECT_EQ(IgnoredLines("a |  # whelk: ignore r\n b 1 || {\n c\n}\nd"), "iii -");
  EXPECT_EQ(IgnoredLines("a '# whelk: ignore' <<E\n# whelk: ignore\nE\nb"), "-  -");
}

TEST(Ignore, CoversOnlyTheHeadOfACompoundStatement) {
  EXPECT_EQ(IgnoredLines("if a; then # whelk: ignore r\n b\nelif c; then\n d\nfi"), "i--- ");
  EXPECT_EQ(IgnoredLines("if a; then\n b\n# whelk: ignore r\nelif c; then\n d\nfi"), "-- i- ");
  EXPECT_EQ(IgnoredLines("while a; do\n b\ndone <f # whelk: ignore r"), "i-i");
  EXPECT_EQ(IgnoredLines("case a in\n# whelk: ignore r\n1) b ;;\n2) c ;;\nesac"), "  i- ");
  EXPECT_EQ(IgnoredLines("case a in\nb)\n c # whelk: ignore r\nesac"), "  i ");
}

TEST(Ignore, IsRefusedWithItsLineWhenItIsMalformedOrAlone) {
  for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
           {"a\nb # whelk: ignore \n", "lib.sh:2: `# whelk: ignore` needs a reason"},
           {"# whelk: ignored r\na", "lib.sh:1: unknown directive \"ignored\""},
           {"# whelk: ignore r\n\na", "lib.sh:1: `# whelk: ignore` is attached to no statement"},
           {"a\n# whelk: ignore r", "lib.sh:2: `# whelk: ignore` is attached to no statement"},
           {"# whelk: ignore r\nf() (\n a\n)", "a whole function cannot be ignored"}}) {
    EXPECT_THAT([&text = source] { ListChanges(text, "lib.sh"); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace whelk
