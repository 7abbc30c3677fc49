// Runs each subcommand with unusual paths, and with nowhere to write.
#include <unistd.h>

#include <whelk/support/text.hpp>

#include "stress_project.hpp"

namespace whelk {
namespace {

namespace fs = std::filesystem;

class Places : public StressProject {
 protected:
  // Runs in a new mount namespace, with a new tmpfs on the directory that a variable names.
  Execution OnTmpfs(const std::string& variable, const std::string& options,
                    const std::string& script) const {
    return Sh("unshare -rm sh -c " + ShellQuote("mount -t tmpfs -o " + options + " none \"$" +
                                                variable + "\" || exit\n" + script));
  }

  bool CanMount() const { return OnTmpfs("OUT", "rw", ":").status.code == 0; }
};
INSTANTIATE_TEST_SUITE_P(, Places, EverySubcommand(), NameOfSubcommand);

TEST_P(Places, HelpNeedsNoProjectAndHasAnExample) {
  EXPECT_THAT(Sh(R"(cd / && "$WHELK" )" + GetParam() + " --help | grep ^Example"),
              Exits(0, "whelk " + GetParam() + ' '));
}

TEST_P(Places, PathsMayHoldAnything) {
  for (fs::path* folder : {&root, &temp, &out}) {
    const fs::path odd = folder->string() + " 'a' \"b\" $(c) `d` \\ *\né日本";
    fs::rename(*folder, odd);
    *folder = odd;
  }
  environment["TMPDIR"] = temp;
  environment["OUT"] = out;
  ExpectSuccess(Sh(Line()));
}

TEST_P(Places, TmpdirMayBeVeryLong) {
  for (int level = 0; level < 15; ++level) temp /= std::string(200, 'x');
  fs::create_directories(temp);
  environment["TMPDIR"] = temp;
  ExpectSuccess(Sh(Line()));
}

TEST_P(Places, AUserWhoIsNotRootNeedsNoWriteToTheCheckout) {
  std::string user;
  if (::geteuid() == 0) {
    user = "setpriv --reuid=65534 --regid=65534 --clear-groups ";
    if (Sh("chown -R 65534 .. && " + user + R"("$WHELK" --version)").status.code != 0) {
      GTEST_SKIP() << "no other user can run this build";
    }
  }
  SetCode(R"(d=$(mktemp -d) && mkdir "$d/a" && : >"$d/a/f" && chmod 0 "$d/a" "$d" || :)");
  // Under `run`, a test has the user's own TMPDIR.
  Write("test/greet.bats",
        "@test greets {\n[ \"$(TMPDIR=$BATS_TMPDIR/${BATS_TEST_TMPDIR#\"$BATS_TMPDIR\"} ./greet)\" "
        "= hello ]\n}\n");
  ExpectSuccess(Sh("chmod -R a-w . && " + user + Line()));
}

TEST_P(Places, ANoexecTmpdirWorksOrIsNamed) {
  if (!CanMount()) GTEST_SKIP() << "this user cannot mount a tmpfs";
  const Execution run = OnTmpfs("TMPDIR", "noexec", Line());
  if (run.status.code == 0) {
    ExpectSuccess(run);
  } else {
    EXPECT_THAT(run.out + run.err, testing::HasSubstr("tmp is mounted noexec"));
  }
}

TEST_P(Places, LostOutputIsAnError) {
  const int error = GetParam() == "run" ? 1 : 2;
  EXPECT_THAT(Sh(Line() + " >&-"), Exits(error, "cannot write to standard output"));
  fs::remove(report());
  EXPECT_THAT(Sh(Line() + " >/dev/full"), Exits(error, "No space left"));
}

TEST_P(Places, AFullDiskIsAnErrorAndKeepsTheOldReport) {
  if (!CanMount()) GTEST_SKIP() << "this user cannot mount a tmpfs";
  environment["REPORT"] = report();
  const Execution run =
      OnTmpfs("OUT", "size=4k",
              R"(echo '# old' >"$REPORT"; )" + Line() +
                  R"( >/dev/null; status=$?; cat "$OUT"/*; ls -A "$OUT"; exit $status)");
  EXPECT_THAT(run, Exits(GetParam() == "run" ? 1 : 2, "No space left"));
  EXPECT_EQ(run.out, "# old\n" + report().filename().string() + '\n');
}

TEST_P(Places, AFullTmpdirAtAnyMomentIsNoPassForAFailure) {
  if (!CanMount()) GTEST_SKIP() << "this user cannot mount a tmpfs";
  if (GetParam() == "merge" || GetParam() == "rates") {
    ExpectSuccess(OnTmpfs("TMPDIR", "ro", Line()));
    return;
  }
  // The test fails, or notices nothing, so each subcommand has a finding.
  Write("test/greet.bats",
        GetParam() == "run" ? "@test greets { false; }" : "@test greets { ./greet; }");
  if (GetParam() == "sweep") SetCode("cat m.toml || exit");
  for (const char* option : {"size=%dk", "nr_inodes=%d"}) {
    for (int room = 4; room <= 64; room += 4) {
      const std::string limit = ReplaceAll(option, "%d", std::to_string(room));
      const Execution run =
          OnTmpfs("TMPDIR", limit, R"(rm -rf "$OUT"/* "$XDG_CACHE_HOME"; )" + Line());
      EXPECT_THAT(run.status.code, testing::AnyOf(1, 2, 3)) << limit << '\n' << run.out << run.err;
    }
  }
}

}  // namespace
}  // namespace whelk
