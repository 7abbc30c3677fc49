#include <gmock/gmock.h>

#include <whelk/support/error.hpp>
#include <whelk/syntax/operator_set.hpp>

#include "mutated.hpp"

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Returns each script that the operators in `list` generate from `source`.
std::vector<std::string> MutatedBySet(const std::string& list, const std::string& source) {
  const OperatorSet set({list}, "--operators");
  std::vector<std::string> scripts;
  for (const Change& change : ListChanges(source, "lib.sh", set.NeedsOptIn())) {
    if (set.Contains(change)) scripts.push_back(WithChange(source, change));
  }
  return scripts;
}

TEST(OperatorSet, CombinesNamesSetsAndExclusions) {
  const std::string source = "rm -f \"$1\"";
  EXPECT_THAT(MutatedBySet("default", source), UnorderedElementsAre(":", "rm -f $1"));
  EXPECT_THAT(MutatedBySet("-unquote", source), ElementsAre(":"));
  EXPECT_THAT(MutatedBySet("unquote, drop-flag", source), ElementsAre("rm \"$1\"", "rm -f $1"));
  EXPECT_THAT(MutatedBySet("-default,all", source), ElementsAre("rm \"$1\""));
}

TEST(OperatorSet, RefusesAnUnknownName) {
  EXPECT_THAT([] { MutatedBySet("guard", "a"); },
              testing::ThrowsMessage<Error>(
                  HasSubstr("--operators: no operator is called `guard`; did you mean `guards`?")));
  EXPECT_THROW(MutatedBySet("unquote,", "a"), Error);
}

TEST(Guards, HasConditionsErrorHandlingStatusesAndTimeouts) {
  EXPECT_THAT(MutatedBySet("guards", "cd \"$1\" || exit 2"),
              UnorderedElementsAre("cd \"$1\"", "cd \"$1\" && exit 2", "cd \"$1\" || exit 0"));
  EXPECT_THAT(MutatedBySet("guards", "timeout 5 a >b"), ElementsAre("a >b"));
  EXPECT_THAT(MutatedBySet("guards", "trap a EXIT; b ${1:?}"),
              ElementsAre(":; b ${1:?}", "trap a EXIT; b ${1}"));
}

TEST(Guards, LeavesOutWhatOnlyChoosesLogMessages) {
  EXPECT_THAT(MutatedBySet("guards", "[ -n \"$DEBUG\" ] && set -x\na"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "if [ -z \"$1\" ]; then echo no >&2; else log_info a; fi"),
              IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "if [ -z \"$1\" ]; then echo no; fi"),
              testing::Contains("if true; then echo no; fi"));
  EXPECT_THAT(MutatedBySet("guards", "if a; then echo no >&2; exit 1; fi"),
              testing::Contains("if ! a; then echo no >&2; exit 1; fi"));
}

TEST(Guards, LeavesOutChangesThatAreUsuallyEquivalent) {
  EXPECT_THAT(MutatedBySet("guards", "if [[ $BASH_VERSINFO -gt 3 ]]; then a; fi"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "if [[ $BASH_VERSINFO -le 3 ]] && a; then b; fi"),
              testing::Each(testing::HasSubstr("[[ $BASH_VERSINFO -le 3 ]] && ")));
  EXPECT_THAT(MutatedBySet("guards", "[ -x a ] || b"),
              testing::Not(testing::Contains("[ -e a ] || b")));
  EXPECT_THAT(MutatedBySet("guards", "if [ -z \"$x\" ]; then x=1; fi"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "if [ -z \"$x\" ]; then y=1; fi"), testing::Not(IsEmpty()));
  EXPECT_THAT(MutatedBySet("guards", "if type a; then a; else b; fi"),
              ElementsAre("if true; then a; else b; fi"));
  EXPECT_THAT(MutatedBySet("guards", "if [ ! -e a ]; then mkdir -p a; fi"),
              UnorderedElementsAre("if false; then mkdir -p a; fi",
                                   "if ! [ ! -e a ]; then mkdir -p a; fi"));
  EXPECT_THAT(MutatedBySet("guards", "[ -e a ] && rm -f a"), ElementsAre("[ -e a ] || rm -f a"));
  EXPECT_THAT(MutatedBySet("guards", "[ -n \"$1\" ] && rm -f a"), testing::Contains("rm -f a"));
}

TEST(Guards, HasAnOrTrueOnlyWhereItCanMatter) {
  EXPECT_THAT(MutatedBySet("guards", "#!/bin/sh\na || true\nb"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "\xef\xbb\xbf#!/bin/sh\na || true\nb"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "b \"$(a || true)\""), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "#!/bin/sh\na || true"), ElementsAre("#!/bin/sh\na"));
  EXPECT_THAT(MutatedBySet("guards", "#!/bin/sh\nset -eu\na || true\nb"),
              testing::Contains("#!/bin/sh\nset -eu\na\nb"));
  EXPECT_THAT(MutatedBySet("guards", "[[ a = $(b || true) ]]"),
              testing::Not(testing::Contains("[[ a = $(b) ]]")));
  EXPECT_THAT(MutatedBySet("guards", "for i in $(a || true); do b; done"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "#!/bin/sh -e\na | sed p || true"), IsEmpty());
  EXPECT_THAT(MutatedBySet("guards", "a | sed p || true"), ElementsAre("a | sed p"));
  EXPECT_THAT(MutatedBySet("guards", "a || true\nb"), ElementsAre("a\nb"));
}

TEST(DropFlag, DropsOneFlagWithItsValue) {
  const auto dropped = [](const std::string& source) { return MutatedBySet("drop-flag", source); };
  EXPECT_THAT(dropped("curl -fs -o out url"),
              ElementsAre("curl -s -o out url", "curl -f -o out url", "curl -fs url"));
  EXPECT_THAT(dropped("sudo tar -xf a"), ElementsAre("sudo tar -f a"));
  EXPECT_THAT(dropped("tool -name --a=b -- -c"),
              ElementsAre("tool --a=b -- -c", "tool -name -- -c"));
  EXPECT_THAT(dropped("sed -i s/a/b/ f"), ElementsAre("sed s/a/b/ f"));
  EXPECT_THAT(dropped("grep \\\n -q a"), ElementsAre("grep \\\n a"));
  EXPECT_THAT(dropped("[ -f a ]; echo -x; sleep -1; a -; command -v b"), IsEmpty());
}

TEST(Ignore, SilencesOnlyTheOperatorsThatItNames) {
  std::vector<std::string> ignored;
  const std::string source =
      "# whelk: ignore[unquote, drop-flag] one\nrm -f \"$1\" >a # whelk: ignore[drop-redirection] "
      "two";
  for (const Change& change : ListChanges(source, "lib.sh", /*with_opt_in=*/true)) {
    if (change.ignored) ignored.push_back(change.operator_name + ' ' + *change.ignored);
  }
  EXPECT_THAT(ignored, ElementsAre("drop-flag one", "unquote one", "drop-redirection two"));
}

TEST(Ignore, RefusesABadListOfOperators) {
  for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
           {"a # whelk: ignore[unqote] r", "lib.sh:1: no operator is called `unqote`"},
           {"a # whelk: ignore[] r", "no operator is called ``"},
           {"a # whelk: ignore[unquote r", "has no `]`"},
           {"a # whelk: ignore[unquote]", "needs a reason"}}) {
    EXPECT_THAT([&text = source] { ListChanges(text, "lib.sh"); },
                testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace whelk
