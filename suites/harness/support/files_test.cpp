#include <gmock/gmock.h>

#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Files : public testing::Test {
 protected:
  TempDir temp;
  const fs::path& top = temp.path();
};

TEST_F(Files, AnErrorNamesTheFileAndTheCause) {
  EXPECT_THAT([&] { ReadFile(top / "absent"); },
              ThrowsMessage<Error>(HasSubstr("absent: No such file")));
  EXPECT_THAT([&] { ReadFile(top); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([] { ReadFile("/dev/zero", 1 << 20); },
              ThrowsMessage<Error>(HasSubstr("limit of 1 MiB")));
  EXPECT_THAT([] { WriteFile("/dev/full", "x"); }, ThrowsMessage<Error>(HasSubstr("No space")));
}

TEST_F(Files, ReplaceKeepsTheLinkAndThePermissions) {
  WriteFile(top / "real", "old");
  fs::permissions(top / "real", fs::perms::owner_all);
  fs::create_symlink("real", top / "link");

  ReplaceFile(top / "link", "new");

  EXPECT_EQ(ReadFile(top / "real"), "new");
  EXPECT_TRUE(fs::is_symlink(top / "link"));
  EXPECT_EQ(fs::status(top / "real").permissions(), fs::perms::owner_all);
}

TEST_F(Files, ReplaceWritesThroughALinkThatDangles) {
  fs::create_symlink("real", top / "link");
  ReplaceFile(top / "link", "new");
  EXPECT_EQ(ReadFile(top / "real"), "new");
}

TEST_F(Files, RemoveTreeRemovesReadOnlyDirectoriesAndFollowsNoSymlink) {
  WriteFile(top / "outside/precious", "x");
  WriteFile(top / "tree/locked/file", "x");
  fs::create_symlink(top / "outside", top / "tree/locked/link");
  fs::permissions(top / "tree/locked", fs::perms::none);

  EXPECT_TRUE(RemoveTree(top / "tree"));

  EXPECT_FALSE(fs::exists(top / "tree"));
  EXPECT_TRUE(fs::exists(top / "outside/precious"));
}

TEST_F(Files, WithinComparesWholeNames) {
  EXPECT_TRUE(IsWithin("/a/b/..c", "/a/b"));
  EXPECT_FALSE(IsWithin("/a/bc", "/a/b"));
  EXPECT_FALSE(IsWithin("/a/b/../c", "/a/b"));
}

}  // namespace
}  // namespace whelk
