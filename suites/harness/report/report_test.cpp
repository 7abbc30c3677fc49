// Each reporter's output is compared with the approved file in fixtures/reports.
#include <fcntl.h>

#include <cstdlib>

#include <gmock/gmock.h>

#include <whelk/report/mutation_json.hpp>
#include <whelk/report/mutation_junit.hpp>
#include <whelk/report/mutation_terminal.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {
namespace {

using namespace std::chrono_literals;

// A run with each verdict, and with text that is awkward in each format.
void Replay(MutationListener& listener) {
  const auto source = std::make_shared<const std::string>("a\r\necho \"é😀\" <in\r\nb \xff\r\n");
  const auto mutant = [&](const char* id, Edit edit) {
    return Mutant{id, "", "", "lib.mutants.toml:7", "lib.sh", source, std::move(edit)};
  };
  const TestCase test{.id = "S.T", .file = "/project/lib_test.cpp", .line = 3};
  const TestCase skipped{.id = "S.Skipped"};
  listener.OnStart({"/project", 5, {test, skipped}, 2});
  listener.OnBaseline(test, {Outcome::kPassed});
  listener.OnBaseline(skipped, {Outcome::kSkipped, "not today\n"});
  listener.OnMutant({mutant("first", {0, 1, ":"}), Verdict::kKilled, "", {"S.T"}, 1, 1500ms});
  Mutant awkward = mutant("\"<&>\"", {17, 20, "]]> \x1b[2J"});
  awkward.why = "input matters";
  listener.OnMutant({awkward, Verdict::kSurvived, "S.T still passes\n", {}, 2, 20ms});
  listener.OnMutant({mutant("moved", {}), Verdict::kStale, "`find` does not occur\n"});
  listener.OnMutant({mutant("broken", {0, 3, "if "}), Verdict::kInvalid, "does not parse\n"});
  listener.OnMutant(
      {mutant("slow", {22, 23, "yes"}), Verdict::kTimeout, "S.T hangs\n", {}, 1, 20s});
  listener.OnFinish();
}

class Report : public testing::Test {
 protected:
  void ExpectApproved(const std::string& name) const {
    const std::string approved = WHELK_SOURCE_DIR "/fixtures/reports/" + name;
    if (std::getenv("APPROVE_REPORTS") != nullptr) WriteFile(approved, ReadFile(file));
    EXPECT_EQ(ReadFile(file), ReadFile(approved)) << "If this is right, set APPROVE_REPORTS=1.";
  }

  TempDir folder;
  std::filesystem::path file = folder.path() / "report";
};

TEST_F(Report, Terminal) {
  const Fd out = OpenFile(file, O_WRONLY | O_CREAT);
  Console console(out.get(), out.get());
  MutationTerminal terminal(console);
  Replay(terminal);
  ExpectApproved("mutation.txt");
}

TEST_F(Report, Json) {
  MutationJson json(file);
  Replay(json);
  ExpectApproved("mutation.json");
}

TEST_F(Report, Junit) {
  MutationJunit junit(file);
  Replay(junit);
  ExpectApproved("mutation.xml");
}

// What a terminal is sent for some progress and a red word.
std::string OnATerminal(const char* no_color) {
  ::setenv("TERM", "xterm", /*replace=*/1);
  ::setenv("NO_COLOR", no_color, /*replace=*/1);
  const Fd screen(::posix_openpt(O_RDWR | O_NOCTTY));
  ::unlockpt(screen.get());
  {
    const Fd terminal = OpenFile(::ptsname(screen.get()), O_WRONLY | O_NOCTTY);
    Console console(terminal.get(), terminal.get());
    console.Progress("1/2");
    console.Print(console.Paint(Colour::kRed, "bad"));
  }
  std::string shown;
  ReadAll(screen.get(), shown);
  return shown;
}

TEST(Console, ATerminalGetsProgressAndColour) {
  EXPECT_EQ(OnATerminal(""), "\r\x1b[K\x1b[?7l1/2\x1b[?7h\r\x1b[K\x1b[31mbad\x1b[0m");
}

TEST(Console, HonoursNoColor) {
  EXPECT_EQ(OnATerminal("1"), "\r\x1b[K\x1b[?7l1/2\x1b[?7h\r\x1b[Kbad");
}

}  // namespace
}  // namespace whelk
