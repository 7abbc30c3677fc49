// A fixture that runs shell code under each kind of confinement.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <optional>

#include <gmock/gmock.h>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/process/confine/landlock.hpp>
#include <whelk/process/execute.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

#include "../../scoped_variable.hpp"

namespace whelk {

// This does not use the code under test, so a bug there cannot look like an unsuitable machine.
inline bool BubblewrapWorks() {
  const auto program = FindProgram("bwrap");
  return program && Execute({.argv = {*program, "--unshare-user", "--unshare-all", "--ro-bind", "/",
                                      "/", "--proc", "/proc", "--dev", "/dev", "/bin/true"}})
                            .status.code == 0;
}

// The parameter is bubblewrap, landlock or oldest_landlock, which relies most on the `confine`
// helper. Code starts in the writable directory `work`, and can read $OUT, which holds `file`.
class Confined : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "bubblewrap" && !BubblewrapWorks())
      GTEST_SKIP() << "bwrap does not work here";
    if (GetParam() != "bubblewrap" && LandlockVersion() < 2) GTEST_SKIP() << "no Landlock 2 here";
    WriteFile(outside / "file", "kept\n");
    std::filesystem::create_directory(work);
  }

  std::unique_ptr<Confinement> Make() const {
    if (GetParam() == "oldest_landlock") return MakeLandlock(2);
    const ScopedVariable choice(kConfinementVariable, GetParam());
    return Confinement::Detect();
  }

  Execution RunUnder(const Confinement& confinement, const std::string& code) {
    EXPECT_EQ(confinement.why_none(), "");
    const TempDir scratch;
    Command command{.argv = {"/bin/bash", "-ec", code}, .directory = work, .descriptors = passed};
    command.environment["OUT"] = outside;
    command.environment["REACH"] = WHELK_ACCESS_PROBE;
    return confinement.Execute(command, {scratch.path(), {work}, readable}, options);
  }

  Execution Run(const std::string& code) { return RunUnder(*Make(), code); }

  // The output of code that has to succeed.
  std::string Output(const std::string& code) {
    const Execution run = Run(code);
    EXPECT_EQ(run.status.code, 0) << code << '\n' << run.err;
    return run.out;
  }

  // The code fails, and only because it is confined.
  void ExpectRefused(const std::string& code) {
    EXPECT_EQ(Run(code).status.code, 1) << code;
    const Execution free = RunUnder(*Confinement::None(), code);
    EXPECT_EQ(free.status.code, 0) << code << '\n' << free.err;
  }

  TempDir top;
  // The name of one directory is a prefix of the name of the other.
  std::filesystem::path work = top.path() / "work";
  std::filesystem::path outside = top.path() / "work-not";
  std::vector<std::filesystem::path> readable{outside, WHELK_ACCESS_PROBE};
  std::map<int, int> passed;
  ExecuteOptions options{.time_limit = std::chrono::minutes(1)};
};

}  // namespace whelk
