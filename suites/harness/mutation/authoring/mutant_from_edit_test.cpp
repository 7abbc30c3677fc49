#include <array>
#include <random>

#include <gmock/gmock.h>

#include <whelk/mutation/authoring/killing_tests.hpp>
#include <whelk/mutation/authoring/mutant_entry.hpp>
#include <whelk/mutation/authoring/mutant_from_edit.hpp>
#include <whelk/mutation/select/placement.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

// Replaces the first `from` in `source` with `to`. Returns "FUNCTION|FIND|REPLACE", or the error.
std::string DerivedFrom(const std::string& source, const std::string& from, const std::string& to) {
  const std::string broken = std::string(source).replace(source.find(from), from.size(), to);
  try {
    const NamedMutant named = MutantFromEdit({"lib.sh", source, broken}).named;
    return named.function + "|" + named.find + "|" + named.replace;
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(MutantFromEdit, IsTheChangedLineWhereThatIsUnique) {
  const std::string source = "f() {\n  check || return\n  check twice\n}\n";
  EXPECT_EQ(DerivedFrom(source, "||", "&&"), "|check || return|check && return");
  EXPECT_EQ(DerivedFrom(source, "  check || return\n", ""), "|  check || return\n|");
}

TEST(MutantFromEdit, TakesTheFunctionBeforeMoreLines) {
  EXPECT_EQ(DerivedFrom("f() {\n  sleep 1\n}\nsleep 1\n", "1", "2"), "f|sleep 1|sleep 2");
  EXPECT_EQ(DerivedFrom("# x\nsleep 1\nwait $!\nsleep 1\n", "1", "2"),
            "|sleep 1\nwait $!|sleep 2\nwait $!");
}

TEST(MutantFromEdit, PrefersContextThatSaysSomething) {
  EXPECT_EQ(DerivedFrom("if broken; then\nexit 1\nfi\nexit 1\n", "1", "0"),
            "|if broken; then\nexit 1|if broken; then\nexit 0");
}

TEST(MutantFromEdit, AttachesAnInsertionToADistinctiveLine) {
  EXPECT_EQ(DerivedFrom("if a; then b\nfi\ncleanup\n", "fi\n", "fi\nexit\n"),
            "|cleanup|exit\ncleanup");
}

TEST(MutantFromEdit, TakesAFewWordsOfALongLineOrOneThatIsNotUtf8) {
  EXPECT_EQ(DerivedFrom("run --tries 13 now " + std::string(80, 'x') + "\n", "3", "4"),
            "|--tries 13 now|--tries 14 now");
  EXPECT_EQ(DerivedFrom("sleep 1 # caf\xe9\n", "1", "2"), "|sleep 1 #|sleep 2 #");
}

TEST(MutantFromEdit, LeavesLineEndsToTheSource) {
  EXPECT_EQ(DerivedFrom("first\r\nsecond\r\n", "first\r\n", ""), "|first\n|");
}

TEST(MutantFromEdit, RefusesWhatCouldNeverBeKilled) {
  EXPECT_THAT(DerivedFrom(":\nif a; then b; fi\n", "fi", ""),
              StartsWith("lib.sh:2: the mutated file does not parse"));
  EXPECT_THAT(DerivedFrom("echo \xe9\n", "\xe9", "e"),
              StartsWith("lib.sh:1: this change cannot be written"));
}

TEST(MutantFromEdit, AnyEditComesBackFromItsMutantsFile) {
  const std::array pool{"echo 'a'",   "'b' \"\\\\\"", "echo '''c'", "",  "\techo é ''",
                        ": \x1b\x7f", "f() { :; }",   " :",         "''"};
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same cases every time
  const TempDir root;
  const std::filesystem::path file = root.path() / "m.toml";
  for (int round = 0; round < 80; ++round) {
    std::vector<std::string> lines(2 + (random() % 8));
    for (std::string& line : lines) line = pool.at(random() % pool.size());
    const char* end = round % 4 == 0 ? "\r\n" : "\n";
    const std::string source = Join(lines, end) + (round % 3 == 0 ? "" : end);
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size()));
    while (random() % 2 == 0) {
      // Each statement draws one number, because compilers evaluate arguments in different orders.
      const char* line = pool.at(random() % pool.size());
      lines.emplace(lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size()), line);
    }
    const std::string broken = Join(lines, end) + (round % 5 == 0 ? "" : end);
    if (source == broken) continue;

    NamedMutant named = MutantFromEdit({"lib.sh", source, broken}).named;
    named.name = "m";
    named.killed_by = {"a \"test\""};
    WriteFile(root.path() / "lib.sh", source);
    WriteFile(file, FormatEntry(named));
    const NamedMutant read = ReadMutants({&file, 1}, root.path()).front();
    ASSERT_EQ(MutantPlacer(root.path()).Place(read).mutant.edit.ApplyTo(source), broken)
        << ReadFile(file);
  }
}

TEST(KillerNames, AreTheShortestThatMeanNoOtherTest) {
  const TestCase dash{"Sh/S.T/dash", {"Sh/S.T/dash", "S.T/dash", "S.T"}, "t.cpp", 1};
  const TestCase bash{"Sh/S.T/bash", {"Sh/S.T/bash", "S.T/bash", "S.T"}, "t.cpp", 1};
  const TestCase here{"a.bats::works", {"a.bats::works", "works"}, "a.bats", 1};
  const TestCase there{"b.bats::works", {"b.bats::works", "works"}, "b.bats", 1};
  EXPECT_THAT(KillerNames({{dash, bash, here}, {dash, bash, here}, {}}),
              ElementsAre("S.T", "works"));
  EXPECT_THAT(KillerNames({{dash, here}, {dash, bash, here, there}, {bash}}),
              ElementsAre("S.T/dash", "a.bats::works"));
}

}  // namespace
}  // namespace whelk
