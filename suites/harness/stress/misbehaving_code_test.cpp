// Runs each subcommand that executes code on code that misbehaves.
#include <sys/resource.h>

#include <algorithm>

#include "stress_project.hpp"

namespace whelk {
namespace {

class MisbehavingCode : public StressProject {
 protected:
  // The test does this before it greets, and so does the script that is swept.
  void Given(const std::string& code) {
    if (GetParam() == "sweep") {
      SetCode(code);
    } else {
      Write("test/greet.bats", "@test greets {\nTMPDIR=$BATS_TEST_TMPDIR\n" + code +
                                   "\n[ \"$(./greet)\" = hello ]\n}\n");
    }
  }

  Execution Doing(const std::string& code) {
    Given(code);
    return Sh(Line());
  }
};
INSTANTIATE_TEST_SUITE_P(, MisbehavingCode, SubcommandsThatRunCode(), NameOfSubcommand);

TEST_P(MisbehavingCode, GigabytesOfOutputTakeLittleMemory) {
  const auto peak_kilobytes = [] {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
  };
  // An earlier test of this process may have set the peak.
  const auto limit = std::max(peak_kilobytes(), 500L * 1024);
  const Execution run = Doing("head -c 2G /dev/zero");
  if (GetParam() == "run") {
    ExpectSuccess(run);
  } else {
    EXPECT_THAT(run, Exits(3, GetParam() == "mutate" ? "wrote more than 1024 MB" : ""));
  }
  EXPECT_LE(peak_kilobytes(), limit);
}

TEST_P(MisbehavingCode, ReadingStdinOrClosingDescriptorsIsHarmless) {
  ExpectSuccess(Doing("read -r line || :; exec <&- >&- 2>&- 3>&- 4>&-"));
}

TEST_P(MisbehavingCode, ReadOnlyDirectoriesAreRemovedAndLinksAreNotFollowed) {
  WriteFile(holder.path() / "precious/file", "");
  ExpectSuccess(Doing("d=$TMPDIR/d; mkdir \"$d\"; ln -s '" + holder.path().string() +
                      "/precious' \"$d/link\"; chmod 0 \"$d\""));
  EXPECT_TRUE(std::filesystem::exists(holder.path() / "precious/file"));
}

TEST_P(MisbehavingCode, ADirectoryThatBecomesALinkIsNotFollowed) {
  WriteFile(holder.path() / "precious/file", "");
  Doing("rmdir \"$TMPDIR\"; ln -s '" + holder.path().string() + "/precious' \"$TMPDIR\"");
  EXPECT_TRUE(std::filesystem::exists(holder.path() / "precious/file"));
  EXPECT_TRUE(std::filesystem::is_empty(temp));
}

TEST_P(MisbehavingCode, HundredsOfProcessesAreEnded) {
  Given("for n in $(seq 300); do /usr/bin/setsid /bin/sleep 600.$MARK & done");
  environment["MARK"] = std::to_string(::getpid());
  ExpectSuccess(Sh(Line() + " && ! grep -as \"sleep.600[.]$MARK\" /proc/[0-9]*/cmdline"));
}

}  // namespace
}  // namespace whelk
