#include <gmock/gmock.h>

#include <whelk/process/confine/mount_view.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {
namespace {

// Two commands may share a scratch directory, as a swept command and its --check do.
TEST(MountView, MakesNoSymlinkThatAnEarlierCommandLeft) {
  const TempDir hidden;
  const TempDir replacement;
  WriteFile(hidden.path() / "bin/tool", "");
  std::filesystem::create_symlink("tool", hidden.path() / "bin/link");
  MountView view;
  view.Hide(hidden.path(), replacement.path());
  view.Show(hidden.path() / "bin/link");
  EXPECT_THAT(view.Options(), testing::Contains("--symlink"));

  std::filesystem::create_directory(replacement.path() / "bin");
  std::filesystem::create_symlink("tool", replacement.path() / "bin/link");
  EXPECT_THAT(view.Options(), testing::Not(testing::Contains("--symlink")));
}

}  // namespace
}  // namespace whelk
