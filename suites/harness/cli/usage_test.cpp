#include <csignal>

#include "../../../harness/cli/exit_code.hpp"
#include "greeter_project.hpp"

namespace whelk {
namespace {

namespace fs = std::filesystem;
using Usage = GreeterProject;

TEST_F(Usage, ListNeedsNoTests) {
  EXPECT_EQ(Sh(R"("$WHELK" mutate --list)").out, "nobody-greeted\nname-split\n");
}

TEST_F(Usage, OnlyTakesOneNameEachTime) {
  EXPECT_THAT(Sh(R"("$WHELK" mutate --only name-split "$GREETER")"),
              Exits(0, "1 mutant: 1 killed"));
  EXPECT_THAT(Mutate("--only name-split --only nobody-greeted"), Exits(0, "2 mutants: 2 killed"));
}

TEST_F(Usage, TheNearestProjectFileSuppliesDefaults) {
  WriteFile(root / "whelk.toml",
            "\xef\xbb\xbf[mutate]\r\nmutants = ['**/*.mutants.toml']\r\ntests = ['bin/*']\r\n");
  EXPECT_THAT(Sh(R"(mkdir -p bin a/b && ln -s "$GREETER" bin && mv greet.mutants.toml a/b &&
                    cd a && "$WHELK" mutate)"),
              Exits(0, "2 killed"));
}

TEST_F(Usage, NeedsNoProjectFile) {
  fs::remove(root / "whelk.toml");
  EXPECT_THAT(Mutate("--mutants greet.mutants.toml"), Exits(0, "2 killed"));
  EXPECT_THAT(Mutate(), Exits(2, "no mutants: give --mutants FILE"));
}

TEST_F(Usage, BadArgumentsAreNamed) {
  for (const auto& [flags, text] : std::vector<std::pair<std::string, std::string>>{
           {"--jsno x", "--jsno"},
           {"-j 0", "-j: needs a whole number"},
           {"-j -1", "-j: needs a whole number"},
           {"--only ''", "--only: is empty"},
           {"--only name-spilt", "did you mean `name-split`?"},
           {"--mutants gone.toml", "cannot read gone.toml: No such file"},
           {"--mutants greet.sh", "greet.sh:3: not valid TOML"},
           {"gone", "gone: no such test program"},
           {"greet.sh", "greet.sh is not a GoogleTest program"},
           {"/bin/true", "/bin/true is not a GoogleTest program"},
           {"--json greet.mutants.toml", "would overwrite greet.mutants.toml"},
           {"--junit ./greet.sh", "would overwrite ./greet.sh"},
           {"--json r --junit r", "would overwrite r"},
           {"--json .", ". is a directory"},
           {"--json /dev/full", "cannot write /dev/full"},
           {">/dev/full", "cannot write to standard output"},
           {"--list >&-", "cannot write to standard output"}}) {
    EXPECT_THAT(Mutate(flags), Exits(2, text));
  }
  EXPECT_THAT(Sh(R"("$WHELK" mutate)"), Exits(2, "no tests"));
  EXPECT_THAT(Sh(R"("$WHELK")"), Exits(2, "a subcommand is needed"));
  EXPECT_THAT(Mutate("--help"), Exits(0, "--mutants FILE"));
}

TEST_F(Usage, ABadProjectFileGetsItsLineAndCause) {
  for (const auto& [line, text] : std::vector<std::pair<std::string, std::string>>{
           {"test = []", "unknown key `test`; did you mean `tests`?"},
           {"mutants = 'a'", "`mutants` must be a list"},
           {"mutants = ['no/*.toml']", "nothing matches `no/*.toml`"},
           {"min_timeout = nan", "`min_timeout` must be above 0"},
           {"min_timeout = '5s'", "`min_timeout` must be a number"},
           {"tests = ]", "not valid TOML"}}) {
    WriteFile(root / "whelk.toml", "[mutate]\n" + line + "\n");
    EXPECT_THAT(Mutate(), Exits(2, "whelk: whelk.toml:2: " + text));
  }
}

TEST_F(Usage, ABadRunTableStopsOnlyBatsFiles) {
  Write("whelk.toml", "[run]\njobs = 0\n[mutate]\nmutants = ['greet.mutants.toml']\n");
  Write("t.bats", "@test t { :; }\n");
  EXPECT_THAT(Mutate(), Exits(0, "2 killed"));
  EXPECT_THAT(Mutate("t.bats"), Exits(2, "whelk.toml:2: `jobs`"));
}

TEST_F(Usage, AFileInABuildTreeIsRefused) {
  Declare("hello", "hi", "'Greet.SaysHello'");
  Sh("mkdir out && touch out/CMakeCache.txt && mv greet.sh out && ln -s out/greet.sh .");
  EXPECT_THAT(Mutate(), Exits(2, "greet.mutants.toml:1: out/greet.sh is in a build tree"));
}

TEST_F(Usage, OnlyAFunctionNeedsShfmt) {
  fs::create_directory(holder.path() / "bin");
  fs::create_symlink("/bin/sh", holder.path() / "bin/sh");
  environment["PATH"] = holder.path() / "bin";
  EXPECT_THAT(Mutate("--only name-split"), Exits(0, "1 killed"));
  EXPECT_THAT(Mutate("--only nobody-greeted"), Exits(2, "install shfmt"));
}

TEST_F(Usage, AnInterruptCleansUpAndEndsByItsSignal) {
  // The mutant interrupts the whelk that runs it.
  Declare("echo", R"(kill -TERM "$WHELK_PID"; sleep 600; echo)", "'Odd.ObeysTheMotto'");
  const Execution run =
      Sh(R"(WHELK_PID=$$ exec "$WHELK" mutate --unconfined --json r.json "$GREETER")");
  EXPECT_EQ(run.status.signal, SIGTERM);
  EXPECT_TRUE(fs::is_empty(temp));
  EXPECT_THAT(ReadFile(root / "r.json"), testing::HasSubstr(R"("untried": 1)"));
}

TEST_F(Usage, CTestFindsMutantsEachTimeItRuns) {
  WriteFile(root / "CMakeLists.txt", R"cmake(
    cmake_minimum_required(VERSION 3.25)
    project(greeter NONE)
    enable_testing()
    add_executable(whelk::whelk IMPORTED)
    add_executable(greeter IMPORTED)
    set_property(TARGET whelk::whelk PROPERTY IMPORTED_LOCATION $ENV{WHELK})
    set_property(TARGET greeter PROPERTY IMPORTED_LOCATION $ENV{GREETER})
    include("$ENV{SOURCE}/harness/cmake/add_tests.cmake")
    whelk_add_tests(greeter MUTANTS greet.mutants.toml)
  )cmake");
  environment["SOURCE"] = WHELK_SOURCE_DIR;
  ASSERT_THAT(Sh("cmake -B out -G Ninja"), Exits(0, ""));
  const std::string ctest = "ctest --test-dir out --output-on-failure -L mutants";
  EXPECT_THAT(Sh(ctest), Exits(0, "0 tests failed out of 2"));

  Declare("kind", "brief", "'Greet.SaysHello'");
  Sh(R"(sed -i 's/name = .m./name = "-a; [b ${c}"/' greet.mutants.toml)");
  EXPECT_THAT(Sh(ctest), Exits(8, "survived  -a; [b ${c}\n"));

  WriteFile(root / "greet.mutants.toml", "[[mutant]]\n");
  EXPECT_THAT(Sh(ctest), Exits(8, "greet.mutants.toml:1: missing key `name`"));
}

TEST(InternalErrors, AreThoseThatNeitherTheInputNorTheMachineCauses) {
  EXPECT_TRUE(IsInternalError(std::out_of_range("map::at")));
  EXPECT_TRUE(IsInternalError(std::bad_optional_access()));
  EXPECT_TRUE(IsInternalError(std::runtime_error("thrown by a library")));
  EXPECT_FALSE(IsInternalError(Error("no such file")));
  EXPECT_FALSE(IsInternalError(std::filesystem::filesystem_error("cannot read", {})));
  EXPECT_FALSE(IsInternalError(std::bad_alloc()));
}

TEST_F(Usage, ANewUsersMistakeGetsItsRemedy) {
  fs::remove(root / "whelk.toml");
  for (const auto& [words, text] : std::vector<std::pair<std::string, std::string>>{
           {"mutat", "mutat (did you mean `mutate`?)"},
           {"mutate --sugest=a.bats", "did you mean `--suggest`?"},
           {"sweep --clutser a.yaml -- ./a.sh b",
            "expected: --clutser (did you mean `--cluster`?)"},
           {"mutate", "run `whelk init`"},
           {"mutate --generate greet.sh greet.sh", "give --generate greet.sh\n"},
           {"mutate --generate greet.sh --in-diff main", "`git diff BRANCH... |"}}) {
    EXPECT_THAT(Sh(R"("$WHELK" )" + words), Exits(2, text));
  }
  EXPECT_THAT(Sh(R"("$WHELK" run)"), Exits(1, "run `whelk init`"));
  EXPECT_THAT(Sh(R"("$WHELK" run --virtual-tim)").err,
              testing::EndsWith("Did you mean `--virtual-time`?\nSee `whelk run --help`.\n"));
}

}  // namespace
}  // namespace whelk
