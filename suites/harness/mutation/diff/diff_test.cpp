#include <fmt/format.h>

#include <whelk/mutation/diff/diff.hpp>
#include <whelk/support/error.hpp>

#include "../../scratch_project.hpp"

namespace whelk {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// A repository whose file "f" holds the numbers from 1 to 20.
class Diff : public ScratchProject {
 protected:
  Diff() {
    std::erase_if(environment, [](const auto& each) { return each.first.starts_with("GIT_"); });
    environment["GIT_CONFIG_GLOBAL"] = environment["GIT_CONFIG_SYSTEM"] = "/dev/null";
    Sh("git init -q; git config user.name a; git config user.email a@example.com\n"
       "seq 20 >f; git add .; git commit -qm one");
  }

  // "FILE: 1 2; " for each file, or the error.
  std::string Changed(const std::string& diff, const std::filesystem::path& project) const {
    std::string text;
    try {
      for (const auto& [file, lines] : ChangedLines(diff, "d", project)) {
        text += file.string() + ":";
        for (const std::size_t line : lines) text += fmt::format(" {}", line);
        text += "; ";
      }
    } catch (const Error& error) {
      return error.what();
    }
    return text;
  }

  std::string ChangedBy(const std::string& script) const { return Changed(Sh(script).out, root); }
};

TEST_F(Diff, EachFormGivesTheSameLines) {
  Sh("cp f ../old; sed -i 's/^2$/x/; /^10$/d; s/^18$/18\\n++ y/' f; git commit -qam two");
  for (const char* form :
       {"git diff HEAD~", "git diff -U0 HEAD~", "git diff --no-prefix HEAD~", "git show --stat -p",
        "git -c diff.mnemonicPrefix=true diff HEAD~", "git format-patch --stdout -1",
        "git show --color", "git show | sed 's/$/\r/'", "printf '\xef\xbb\xbf'; diff -u ../old f",
        "diff -u ../old \"$PWD/f\"", "git diff HEAD~ | tail -n +3"}) {
    EXPECT_EQ(ChangedBy(form), "f: 2 9 10 18; ") << form;
  }
}

TEST_F(Diff, ADeletionAtEitherEndHasOneNeighbour) {
  EXPECT_EQ(ChangedBy("sed -i '1d; $d' f; git diff -U0"), "f: 1 18; ");
}

TEST_F(Diff, OnlyLinesOfTextFilesCount) {
  EXPECT_EQ(ChangedBy("printf '\\0' >bin; ln -s f link; : >empty; chmod +x f; git add .\n"
                      "git diff HEAD"),
            "");
  EXPECT_EQ(ChangedBy("git mv f g; echo 21 >>g; printf x >new; git add .; git diff HEAD"),
            "g: 21; new: 1; ");
  EXPECT_EQ(ChangedBy("git rm -qf g new; git diff HEAD"), "");
  EXPECT_EQ(ChangedBy("echo x >../was; diff -uN ../was gone"), "");
  EXPECT_EQ(ChangedBy("echo"), "");
}

TEST_F(Diff, NamesMayHoldAnything) {
  for (const std::string name : {"a b", "é\t\"\\", "b/f"}) Write(name, "x\n");
  for (const char* form : {"git diff HEAD", "git diff --no-prefix HEAD"}) {
    EXPECT_EQ(ChangedBy(std::string("git add .; ") + form), "a b: 1; b/f: 1; é\t\"\\: 1; ") << form;
  }
}

TEST_F(Diff, TheProjectMayLieBelowTheTop) {
  Sh("mkdir sub; cp f sub; git add .; git commit -qm two; echo x >>f; sed -i 3s/3/y/ sub/f");
  const std::string whole = Sh("git diff").out;
  EXPECT_EQ(Changed(whole, root / "sub"), "f: 3; ");
  EXPECT_EQ(Changed(Sh("cd sub; git diff --relative").out, root / "sub"), "f: 3; ");
  const std::string part = Sh("git diff sub; mv .git ../git").out;
  EXPECT_EQ(Changed(part, root / "sub"), "f: 3; ");
}

TEST_F(Diff, WhatCannotBeTrustedIsRefusedWithItsLine) {
  Sh("sed -i 5s/5/x/ f");
  EXPECT_THAT(ChangedBy("echo; git status"), StartsWith("d:2: this is not a unified diff"));
  EXPECT_THAT(ChangedBy("git diff | head -n 8"), StartsWith("d:8: the diff is cut short"));
  EXPECT_THAT(ChangedBy("git diff | head -n 4"), StartsWith("d:3: the diff is cut short"));
  EXPECT_THAT(ChangedBy("git diff; echo +more"), StartsWith("d:14: the hunk is longer"));
  EXPECT_THAT(ChangedBy("git diff --word-diff"), HasSubstr("without --word-diff"));
  EXPECT_THAT(ChangedBy("git diff | sed 's/@@ -2/@@ -x/'"), StartsWith("d:5: this @@ line"));
  EXPECT_THAT(ChangedBy("echo '@@@ -1 -1 +1 @@@'"), HasSubstr("combined diff"));
  EXPECT_THAT(ChangedBy("git diff; git checkout -q f"),
              StartsWith("d:10: the diff does not match line 5 of f;"));
  EXPECT_THAT(ChangedBy("echo x >>f; git diff; rm f"), StartsWith("d:3: there is no file f in"));
}

TEST_F(Diff, ABreakIsReadWhetherOrNotItWasUndone) {
  const std::string source = ReadFile(root / "f");
  for (const char* edit : {"sed -i '2s/2/x/; 19d' f", "sed -i '$d' f", "sed -i 7d f", "echo x >>f",
                           "sed -i '1i x' f", "truncate -s -1 f"}) {
    for (const char* context : {"-U0", "-U3"}) {
      SCOPED_TRACE(fmt::format("{} {}", edit, context));
      const std::string diff = Sh(fmt::format("{}; git diff {}", edit, context)).out;
      const std::string broken = ReadFile(root / "f");
      for (const bool on_disk : {true, false}) {
        EXPECT_THAT(ReadSourceEdit(diff, "d", root, {}),
                    testing::FieldsAre("f", source, broken, on_disk));
        Write("f", source);
      }
    }
  }
}

TEST_F(Diff, ABreakBelongsToTheOriginalAndNotItsCopy) {
  for (const char* script : {"sed 1d f >f.new; diff -u f f.new", "sed 1d f | diff -u f -",
                             "sed -i.orig 1d f; diff -u f.orig f"}) {
    EXPECT_EQ(ReadSourceEdit(Sh(script).out, "d", root, {}).file, "f") << script;
  }
}

TEST_F(Diff, LinesThatGitConvertedGetTheirLineEndsBack) {
  Write("f", "a\r\nb\r\n");
  const std::string diff =
      Sh("git config core.autocrlf true; git add f; sed -i s/a/x/ f; git diff").out;
  EXPECT_EQ(ReadSourceEdit(diff, "d", root, {}).source, "a\r\nb\r\n");
}

}  // namespace
}  // namespace whelk
