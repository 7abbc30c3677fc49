// A project on which every subcommand has work to do, and succeeds.
#pragma once

#include <map>
#include <string>

#include <whelk/process/confine/confinement.hpp>

#include "../scratch_project.hpp"

namespace whelk {

// Its parameter is a subcommand. Reports go to $OUT, which lies outside the project.
class StressProject : public ScratchProject, public testing::WithParamInterface<std::string> {
 protected:
  StressProject() {
    std::filesystem::create_directory(out);
    environment["OUT"] = out;
    SetCode("");
    Write("test/greet.bats", "@test greets {\n  [ \"$(./greet)\" = hello ]\n}\n");
    Write("m.toml",
          "[[mutant]]\nname = 'mute'\nfile = 'greet'\nfind = 'echo hello'\n"
          "replace = ':'\nkilled_by = ['greets']\n");
    Write("whelk.toml", "[mutate]\nmutants = ['m.toml']\ntests = ['test']\n");
    Write("break.diff", "--- a/greet\n+++ b/greet\n@@ -2 +2 @@\n-echo hello\n+echo bye\n");
    Write("stat-1", "cpu  1 0 1 1 0 0 0 1 0 0\n");
    Write("stat-2", "cpu  2 0 2 2 0 0 0 2 0 0\n");
  }

  void SetUp() override {
    if (GetParam() != "merge") return;
    ASSERT_THAT(Sh(R"("$WHELK" mutate --no-cache --json shard.json)"), Exits(0, "1 killed"));
  }

  // What the script under test does after it has greeted.
  void SetCode(const std::string& code) const {
    Write("greet", "#!/bin/sh\necho hello\n" + code + "\nexit 0\n");
    std::filesystem::permissions(root / "greet", std::filesystem::perms(0755));
  }

  // The command line, which writes report().
  std::string Line() const {
    const std::map<std::string, std::string> args{
        {"run", R"(--report-formatter junit -o "$OUT" test)"},
        {"mutate", R"(-j1 --json "$OUT/r.json")"},
        {"add", R"(bye --to "$OUT/r.toml" <break.diff)"},
        {"merge", R"(--json "$OUT/r.json" shard.json)"},
        {"sweep", R"(-j1 --json "$OUT/r.json" --only cat:missing )" +
                      std::string(confined ? "" : "--unconfined") +
                      " -- sh -c 'cat m.toml; ./greet'"},
        {"rates", R"(--html "$OUT/r.html" stat-1 stat-2)"}};
    return R"("$WHELK" )" + GetParam() + ' ' + args.at(GetParam());
  }

  std::filesystem::path report() const {
    const std::map<std::string, std::string> names{
        {"run", "report.xml"}, {"add", "r.toml"}, {"rates", "r.html"}};
    return out / (names.contains(GetParam()) ? names.at(GetParam()) : "r.json");
  }

  void ExpectSuccess(const Execution& run) const {
    EXPECT_THAT(run, Exits(0, ""));
    EXPECT_THAT(ReadExcerpt(report(), 1024), testing::Not(testing::IsEmpty()));
    EXPECT_TRUE(std::filesystem::is_empty(temp));
  }

  std::filesystem::path out = holder.path() / "out";
  const bool confined = !Confinement::Detect()->name().empty();
};

inline std::string NameOfSubcommand(const testing::TestParamInfo<std::string>& info) {
  return info.param;
}

inline auto EverySubcommand() {
  return testing::Values("run", "mutate", "add", "merge", "sweep", "rates");
}

inline auto SubcommandsThatRunCode() { return testing::Values("run", "mutate", "add", "sweep"); }

}  // namespace whelk
