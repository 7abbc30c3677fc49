#include <gmock/gmock.h>

#include <whelk/mutation/select/placement.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// The mutated source, or the verdict and its reason.
std::string Mutated(const std::string& source, NamedMutant named) {
  const TempDir root;
  WriteFile(root.path() / "lib.sh", source);
  if (named.file.empty()) named.file = "lib.sh";
  const auto [mutant, static_verdict] = MutantPlacer(root.path()).Place(named);
  if (static_verdict)
    return std::string(Name(static_verdict->verdict)) + ": " + static_verdict->reason;
  return mutant.edit.ApplyTo(*mutant.source);
}

TEST(Placement, AFunctionNarrowsTheSearch) {
  EXPECT_EQ(Mutated("f() { x; }\ng() { x; }\nx\n", {.function = "g", .find = "x", .replace = "y"}),
            "f() { x; }\ng() { y; }\nx\n");
}

TEST(Placement, NewlinesTakeTheFormOfTheSource) {
  EXPECT_EQ(Mutated("a\r\nb\r\nc", {.find = "a\nb", .replace = "b\na"}), "b\r\na\r\nc");
  EXPECT_EQ(Mutated("a\r\nb\r\nc", {.find = "c", .replace = "c\nd"}), "a\r\nb\r\nc\r\nd");
  EXPECT_EQ(Mutated("a\nb\n", {.find = "a\nb", .replace = "b\na"}), "b\na\n");
}

TEST(Placement, SeveralOccurrencesAreStaleEvenIfTheyOverlap) {
  EXPECT_THAT(Mutated("x\n:\nx\n", {.find = "x"}),
              StartsWith("stale: `find` occurs 2 times in lib.sh, on lines 1, 3;"));
  EXPECT_THAT(Mutated("aaa\n", {.find = "aa"}), StartsWith("stale: `find` occurs 2 times"));
}

TEST(Placement, WhatHasGoneIsStaleWithAHint) {
  const std::string source = ":\ncheck() {\n  start\n  sleep 15\n}\n";
  EXPECT_EQ(Mutated(source, {.function = "check", .find = "start\n  sleep 10"}),
            "stale: `find` does not occur in check() of lib.sh; the nearest is line 4: sleep 15");
  EXPECT_THAT(Mutated(source, {.find = "start\nsleep 15"}), HasSubstr("the blanks around them"));
  EXPECT_EQ(Mutated(source, {.function = "chek", .find = "start"}),
            "stale: lib.sh defines no function `chek`; did you mean `check`?");
  EXPECT_THAT(Mutated(source, {.file = "gone.sh", .find = "start"}),
              StartsWith("stale: there is no file gone.sh"));
}

TEST(Placement, TheShellOfTheFileSaysWhatIsInvalid) {
  const NamedMutant array{.find = "a=1", .replace = "a=(1)"};
  EXPECT_THAT(Mutated("#!/bin/sh\na=1\n", array), StartsWith("invalid: the mutated file does not"));
  EXPECT_EQ(Mutated("a=1\n", array), "a=(1)\n");
}

TEST(Placement, AFileThatWasNeverShellNeedNotParse) {
  EXPECT_EQ(Mutated("print(1)\n", {.find = "1", .replace = "2"}), "print(2)\n");
}

}  // namespace
}  // namespace whelk
