// Tests that coverage probes count statements without changing a script's behaviour.
#include <optional>

#include <gmock/gmock.h>

#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/syntax/probes.hpp>
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

class Probing : public ShellTest {
 protected:
  RunResult Probed(const std::string& script) {
    probes.emplace(script, "s.sh");
    std::set<std::size_t> all;
    while (all.size() < probes->size()) all.insert(all.size());
    box.Stage("s.sh", probes->Render(all, marks.path(), 0));
    return box.Run("s.sh");
  }

  void ExpectUndisturbed(const std::string& script) {
    box.Stage("s.sh", script);
    const RunResult plain = box.Run("s.sh");
    const RunResult probed = Probed(script);
    EXPECT_NE(plain.out, "") << script;
    EXPECT_EQ(std::tie(probed.status, probed.out, probed.err),
              std::tie(plain.status, plain.out, plain.err))
        << script;
  }

  // Returns how often the statement that starts with `text` ran.
  std::size_t Hits(const std::string& text) const {
    const auto mark = marks.path() / std::to_string(probes->For(probes->source().find(text)));
    return ReadExcerpt(mark, 100).size();
  }

  TempDir marks{"it's a \"$directory\""};
  std::optional<Probes> probes;
};
WHELK_TEST_IN_ALL_SHELLS(Probing);

TEST_P(Probing, ChangesNothingThatAScriptDoes) {
  for (const char* script : {
           "(exit 7) || echo $?; false || echo $?; true && echo $?",
           "set +e; (exit 9); echo $?; false; f() { return; }; (exit 4); f; echo $?",
           "echo a; false; echo not reached",
           "false && a; echo $?; (exit 3) && a || b=$? && echo $b; ! true; echo $?",
           "if (exit 5); then :; elif echo $?; then echo b; fi; until ! false; do :; done",
           "f() { r=$?; echo $r; }; trap f EXIT; exit 6",
           "cat <<E && echo c ||\n$(echo a; echo b)\nE\n  echo d",
           "echo \"$(echo a; echo \"b\")\" `echo c; echo d`; {(echo e)}; case a in a)echo f;;esac",
           "set -C; IFS=7; (exit 7) || echo \"$?\"; echo a | { read -r x; echo \"$x\"; }",
           "(sleep 1; exit 3) & :; wait $! || echo $?",
       }) {
    ExpectUndisturbed(script);
  }
  ExpectUndisturbed("echo() { printf '%s\\n' \"$1\"; }; command() { :; }; echo a");
}

TEST_P(Probing, KeepsWhatOnlyBashHas) {
  if (box.shell() != Shell::kBash) GTEST_SKIP() << "bash only";
  ExpectUndisturbed(R"sh(false | true; echo "${PIPESTATUS[@]}"; : a b; echo $_
false | true; if ((PIPESTATUS[0])); then echo $LINENO; fi
echo a >f; echo "$(<f)"; [[ ab =~ a(b) ]]; echo "${BASH_REMATCH[1]}"
set -E; trap 'echo trapped' ERR; (exit 3) || :; false && :; echo end)sh");
  ExpectUndisturbed(R"sh(outer() { inner; }
inner() { if [ "${PIPESTATUS[0]}" = 1 ]; then echo kept; fi; }
last() { echo "$_"; }
false | true; outer; : a b; last)sh");
}

TEST_P(Probing, CountsEachStatementThatStarts) {
  Probed(R"(f() { : never; }
for n in 1 2 3; do
  [ $n = 1 ] && : once || : twice
  case $n in 4) : arm ;; esac
done | cat
if :; then : then; elif : elif; then :; fi
x=$(: first; : second))");
  const std::map<std::string, std::size_t> expected{
      {": never", 0}, {"for", 1},    {"[ $n", 3},   {": once", 1},  {": twice", 2}, {": arm", 0},
      {"cat", 1},     {": then", 1}, {": elif", 0}, {": first", 1}, {": second", 1}};
  for (const auto& [text, count] : expected) EXPECT_EQ(Hits(text), count) << text;
}

}  // namespace
}  // namespace whelk
