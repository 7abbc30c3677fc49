#include <unistd.h>

#include <fmt/core.h>

#include <whelk/sandbox/snapshot.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kSnapshotLimit = std::size_t{256} << 20;

// A run may take away our own permission to look.
void MakeReadable(const fs::path& path, int access, fs::perms needed) {
  if (::access(path.c_str(), access) != 0) fs::permissions(path, needed, fs::perm_options::add);
}

void AddFolder(const fs::path& folder, const std::string& prefix, Artifacts& into,
               std::size_t& total) {
  MakeReadable(folder, R_OK | X_OK, fs::perms::owner_all);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = prefix + entry.path().filename().string();
    const fs::file_type type = entry.symlink_status().type();
    if (type == fs::file_type::directory) {
      into[name].kind = Artifact::Kind::kDirectory;
      AddFolder(entry.path(), name + '/', into, total);
    } else if (type == fs::file_type::regular) {
      total += entry.file_size();
      if (total > kSnapshotLimit) {
        throw Error(fmt::format("the run left more than {} MiB of files, among them {}",
                                kSnapshotLimit >> 20, name));
      }
      MakeReadable(entry.path(), R_OK, fs::perms::owner_read);
      into[name].content = ReadFile(entry.path());
    } else {
      into[name].kind = Artifact::Kind::kOther;
    }
  }
}

}  // namespace

Artifacts Snapshot(const fs::path& folder) {
  Artifacts artifacts;
  std::size_t total = 0;
  if (fs::is_directory(fs::symlink_status(folder))) AddFolder(folder, "", artifacts, total);
  return artifacts;
}

}  // namespace whelk
