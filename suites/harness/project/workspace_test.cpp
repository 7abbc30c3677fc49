#include <gmock/gmock.h>

#include <whelk/process/execute.hpp>
#include <whelk/project/workspace.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>

namespace whelk {
namespace {

namespace fs = std::filesystem;

class WorkspaceTest : public testing::Test {
 protected:
  // The output of a script that must succeed.
  std::string Sh(const fs::path& directory, const std::string& script) const {
    const Execution run = Execute({.argv = {"/bin/sh", "-ec", script},
                                   .environment = {{"PATH", search_path}, {"HOME", holder.path()}},
                                   .directory = directory});
    EXPECT_EQ(run.status.code, 0) << script << '\n' << run.err;
    return run.out;
  }

  std::string Listing(const fs::path& directory) const {
    return Sh(directory, R"(find . -printf '%p %M %T@ %l\n' -type f -exec cksum {} \; | sort)");
  }

  // Runs `script` in the project, and then copies `part` of it.
  const fs::path& Copy(const std::string& script, const std::string& part = ".") {
    fs::create_directory(project);
    Sh(project, script);
    manifest = ScanTree(fs::canonical(project / part));
    return workspace.emplace(manifest, "copy").root();
  }

  const std::string repository =
      "git config --global user.name t; git config --global user.email t@example.com;"
      "git init -q; echo a >a; git add a; git commit -qm first;";
  std::string search_path = Lookup(CurrentEnvironment(), "PATH");
  TempDir holder;
  fs::path project = holder.path() / "project";
  TreeManifest manifest;
  std::optional<Workspace> workspace;
};

TEST_F(WorkspaceTest, KeepsModesAndTimes) {
  const fs::path copy = Copy(
      "mkdir -p d/empty; echo a >d/a; echo b >b; ln -s d/a link; chmod 751 b; chmod 555 d;"
      "touch -h -d 2001-02-03 b d link");
  EXPECT_EQ(Listing(copy), Listing(project));
}

TEST_F(WorkspaceTest, RestoresEveryKindOfChange) {
  const fs::path copy = Copy("mkdir d e f; for n in a b c d/a e/a f/a; do echo old >$n; done");
  const std::string before = Listing(project);
  Sh(copy,
     "echo new >a; rm b; chmod 0 c; mkdir -p d/new/deep; chmod 555 d/new d; rm -r e f; echo x >f;"
     "ln -s '" +
         (project / "d").string() + "' e");
  workspace->Prepare({});
  EXPECT_EQ(Listing(copy), before);
  EXPECT_EQ(Listing(project), before);

  ASSERT_TRUE(RemoveTree(copy));
  workspace->Prepare({});
  EXPECT_EQ(Listing(copy), before);
}

TEST_F(WorkspaceTest, OverwritesAReadOnlyFileInTheCopyAlone) {
  const fs::path copy = Copy("echo old >a; chmod 555 a");
  workspace->Prepare({{"a", "new\n"}});
  EXPECT_EQ(Sh(copy, "cat a; stat -c %a a"), "new\n555\n");
  EXPECT_EQ(ReadFile(project / "a"), "old\n");
  workspace->Prepare({});
  EXPECT_EQ(ReadFile(copy / "a"), "old\n");
}

TEST_F(WorkspaceTest, AnOverlayKeepsTheModificationTime) {
  const fs::path copy = Copy("echo old >a; touch -d @1000000000 a");
  workspace->Prepare({{"a", "longer\n"}});
  EXPECT_EQ(Sh(copy, "cat a; stat -c %Y a"), "longer\n1000000000\n");
  workspace->Prepare({});
  EXPECT_EQ(Listing(copy), Listing(project));
}

TEST_F(WorkspaceTest, HardLinksStayOneFileThroughOverlaysAndChanges) {
  const fs::path copy = Copy("mkdir d; echo old >b; ln b a; ln b d/c");
  for (const char* change : {":", "rm a", "rm b; echo x >b", "echo x >>d/c", "rm -r d"}) {
    Sh(copy, change);
    workspace->Prepare({{"b", "new\n"}});
    EXPECT_EQ(Sh(copy, "cat a b d/c"), "new\nnew\nnew\n") << change;
    EXPECT_EQ(workspace->TakeUse().opened["./a"], 3U) << change;
    Sh(copy, change);
    workspace->Prepare({});
    EXPECT_EQ(Sh(copy, "cat a; stat -c %h a b d/c"), "old\n3\n3\n3\n") << change;
  }
  EXPECT_EQ(ReadFile(project / "a"), "old\n");
}

TEST_F(WorkspaceTest, LinksIntoTheProjectLeadIntoTheCopy) {
  const fs::path copy =
      Copy(R"(echo old >a; echo out >../out; ln -s "$PWD/a" absolute; ln -s ../project/a around;)"
           "ln -s ../out outside; ln -s loop loop");
  workspace->Prepare({{"a", "new\n"}});
  EXPECT_EQ(Sh(copy, "cat absolute around outside"), "new\nnew\nout\n");
}

TEST_F(WorkspaceTest, LinksBuildTreesAndNeverWritesInThem) {
  const fs::path copy =
      Copy("mkdir out src; touch out/CMakeCache.txt out/a src/CMakeCache.txt src/CMakeLists.txt");
  EXPECT_EQ(fs::read_symlink(copy / "out"), project / "out");
  EXPECT_FALSE(fs::is_symlink(copy / "src"));
  EXPECT_THROW(workspace->Prepare({{"out/a", "new"}}), Error);
}

TEST_F(WorkspaceTest, IsARepositoryOfItsOwnThatBorrowsObjects) {
  const fs::path copy = Copy(repository);
  const std::string before = Listing(project / ".git/refs");
  EXPECT_EQ(Sh(copy, "find .git/objects -type f"), ".git/objects/info/alternates\n");
  EXPECT_EQ(Sh(copy, "git rev-parse --show-toplevel; git status -s"), copy.string() + "\n");
  EXPECT_EQ(Sh(copy, "git commit -q --allow-empty -m second; git log --format=%s"),
            "second\nfirst\n");
  EXPECT_EQ(Listing(project / ".git/refs"), before);
}

class LinkedWorkTree : public WorkspaceTest, public testing::WithParamInterface<const char*> {};

TEST_P(LinkedWorkTree, GetsARepositoryOfItsOwn) {
  const std::string format = GetParam();
  if (format == "reftable") {
    search_path = WHELK_NEWER_GIT ":" + search_path;
    if (Sh(holder.path(), "git init -h 2>&1 | grep ref-format || :").empty()) {
      GTEST_SKIP() << "reftable needs Git 2.45 or later, which scripts/setup gets from conda-forge";
    }
  }
  const fs::path copy = Copy("export GIT_DEFAULT_REF_FORMAT=" + format + ";" + repository +
                                 "git tag v1; git worktree add -q -b side ../side",
                             "../side");
  EXPECT_EQ(Sh(copy, "git rev-parse --show-toplevel; git status -sb; git describe --tags"),
            copy.string() + "\n## side\nv1\n");
  // Confinement shows only these directories, and not those that a `..` would pass through.
  EXPECT_THAT(BorrowedObjects(manifest), testing::ElementsAre(project / ".git/objects"));
  EXPECT_EQ(Sh(copy,
               "git commit -q --allow-empty -m second; git clone -q . clone;"
               "git -C clone log --format=%s"),
            "second\nfirst\n");
  EXPECT_EQ(Sh(project, "git log --format=%s side"), "first\n");
}

INSTANTIATE_TEST_SUITE_P(ReferenceFormats, LinkedWorkTree, testing::Values("files", "reftable"),
                         [](const auto& format) { return format.param; });

TEST_F(WorkspaceTest, ASubmoduleWorksInsideItsParentAndAlone) {
  const fs::path parent =
      Copy(repository + R"(git -c protocol.file.allow=always submodule -q add "$PWD" sub)");
  const std::string ask = "git rev-parse --show-toplevel; git log --format=%s";
  EXPECT_EQ(Sh(parent / "sub", ask), parent.string() + "/sub\nfirst\n");
  const fs::path alone = Copy(":", "sub");
  EXPECT_EQ(Sh(alone, ask), alone.string() + "\nfirst\n");
}

}  // namespace
}  // namespace whelk
