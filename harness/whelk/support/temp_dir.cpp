#include <sys/statvfs.h>

#include <cstdlib>
#include <string>

#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

std::filesystem::path TempRoot() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

std::string NoexecHint() {
  struct statvfs mount{};
  if (::statvfs(TempRoot().c_str(), &mount) != 0 || (mount.f_flag & ST_NOEXEC) == 0) return {};
  return TempRoot().string() +
         " is mounted noexec, so no script in it can be executed; set TMPDIR to another "
         "directory\n";
}

TempDir::TempDir(std::string_view prefix, const std::filesystem::path& parent) {
  std::string name = (parent / prefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw SystemError("cannot create a temporary directory in " + parent.string() +
                      " (set TMPDIR to another directory)");
  }
  path_ = std::filesystem::canonical(name);
}

TempDir::~TempDir() {
  if (!kept_) RemoveTree(path_);
}

}  // namespace whelk
