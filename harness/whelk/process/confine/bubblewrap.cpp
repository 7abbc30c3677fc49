#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

#include <whelk/process/confine/bubblewrap.hpp>
#include <whelk/process/confine/mount_view.hpp>
#include <whelk/process/confine/shared_libraries.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// The `confine` helper removes this directory, which tells a failure of bwrap from one of the
// command.
constexpr const char* kSetUpMarker = "setting-up";

// Returns an empty path if the directory cannot be hidden, as when HOME is / or /bin.
fs::path HideablePath(const fs::path& directory) {
  std::error_code missing;
  const fs::path real = RealPath(directory);
  const bool hideable = fs::is_directory(real, missing) && !IsWithin(RealPath("/bin/sh"), real);
  return hideable ? real : fs::path();
}

// Returns the host's Unix sockets. A read-only mount does not prevent connections to them.
std::set<fs::path> BoundSockets() {
  std::set<fs::path> sockets;
  for (const std::string& line : Lines(proc::Read(::getpid(), "net/unix"))) {
    const std::size_t at = line.find(" /");
    if (at != std::string::npos) sockets.insert(RealPath(line.substr(at + 1)));
  }
  sockets.erase(fs::path());
  return sockets;
}

// Whether a variable such as RUSTUP_HOME points to data to read. XDG directories are excluded,
// because tools expect to write in them and work better if they are absent.
bool PointsToData(std::string_view name, const std::string& value) {
  if (!value.starts_with('/') || name.starts_with("XDG_") || name == "OLDPWD" || name == "TMPDIR")
    return false;
  std::error_code missing;
  const fs::file_status status = fs::status(value, missing);
  return (fs::is_regular_file(status) || fs::is_directory(status)) &&
         !IsWithin(RealPath(value), "/run");
}

// A program in `bin` or `shims` also needs the sibling directories of its installation.
void AddWithInstallation(const fs::path& directory, std::set<fs::path>& paths) {
  paths.insert(directory);
  const fs::path real = RealPath(directory);
  if (real.filename() == "bin" || real.filename() == "shims") paths.insert(real.parent_path());
}

class Bubblewrap : public Confinement {
 public:
  Bubblewrap() {
    for (const fs::path& directory : {fs::path("/tmp"), fs::path("/var/tmp"), home_}) {
      if (const fs::path real = HideablePath(directory); !real.empty())
        private_directories_.insert(real);
    }
    // TMPDIR holds the scratch directories and sockets of other confined commands.
    const fs::path temp = HideablePath(TempRoot());
    if (!temp.empty() && !IsHidden(temp)) private_directories_.insert(temp);
  }

  std::string name() const override { return "bubblewrap"; }

  Command Confine(Command command, const AccessPolicy& policy) const override {
    const fs::path working_directory =
        fs::absolute(command.directory.empty() ? "." : command.directory);
    MountView view = ViewOf(policy);
    view.ShowUnlessHidden(working_directory);
    ShowProgram(working_directory / command.argv.at(0), view);
    for (const char* variable : {"PATH", "BATS_LIB_PATH"}) {
      for (const std::string& directory : Split(Lookup(command.environment, variable), ':')) {
        if (!directory.starts_with('/') ||
            std::ranges::count(policy.writable, std::filesystem::path(directory)) > 0)
          continue;
        for (const fs::path& path : NeededBy(directory)) view.ShowUnlessHidden(path);
      }
    }
    for (const auto& [name, value] : command.environment) {
      if (PointsToData(name, value)) view.ShowUnlessHidden(value);
    }
    for (const fs::path& socket : sockets_) view.Mask(socket);

    command.environment["TMPDIR"] = policy.MakeDirectory("tmp");
    // HOME keeps its usual path, so that programs find the files that are shown inside it.
    command.environment["HOME"] = view.Hides(home_) ? home_ : policy.MakeDirectory("home");

    std::vector<std::string> argv{program_,
                                  "--unshare-user",
                                  "--unshare-pid",
                                  "--unshare-net",
                                  "--unshare-ipc",
                                  "--unshare-uts",
                                  "--cap-drop",
                                  "ALL",
                                  "--die-with-parent",
                                  "--new-session",
                                  "--chdir",
                                  RealPath(working_directory)};
    std::ranges::move(view.Options(), std::back_inserter(argv));
    if (::geteuid() == 0) {
      // Root needs no capability to change the kernel's settings there.
      argv.insert(argv.end(), {"--remount-ro", "/proc"});
      // Only the `confine` helper keeps these, to set up private roots.
      argv.insert(argv.end(), {"--cap-add", "CAP_SYS_ADMIN", "--cap-add", "CAP_SETFCAP"});
    }
    argv.insert(argv.end(), {"--", HelperPath("confine"), "--remove",
                             policy.MakeDirectory(kSetUpMarker), "0", "--"});
    command.argv.insert(command.argv.begin(), argv.begin(), argv.end());
    return command;
  }

 private:
  bool HasStarted(const AccessPolicy& policy) const override {
    std::error_code removed;
    return !fs::exists(policy.scratch / kSetUpMarker, removed);
  }

  bool IsHidden(const fs::path& real) const {
    const auto holds = [&](const fs::path& directory) { return IsWithin(real, directory); };
    return std::ranges::any_of(private_directories_, holds) || holds("/run") || holds("/dev/shm");
  }

  MountView ViewOf(const AccessPolicy& policy) const {
    MountView view;
    for (const fs::path& directory : private_directories_) {
      view.Hide(directory,
                policy.MakeDirectory("private" + ReplaceAll(directory.string(), "/", "-")));
    }
    view.Hide("/run");
    view.Hide("/dev/shm");
    view.ShowWritable(policy.scratch);
    for (const fs::path& path : policy.writable) view.ShowWritable(path);
    for (const fs::path& path : policy.readable) view.Show(path);
    for (const fs::path& path : whelk_paths_) view.ShowUnlessHidden(path);
    ShowProgram(self_, view);
    return view;
  }

  // Shows a program and its libraries, which may be in the home directory, as with conda.
  void ShowProgram(const fs::path& program, MountView& view) const {
    view.ShowUnlessHidden(program);
    const std::scoped_lock lock(mutex_);
    const auto [found, fresh] = libraries_.try_emplace(RealPath(program));
    if (fresh) {
      found->second = LibrariesOf(found->first);
      std::erase_if(found->second, [&](const fs::path& library) {
        return !IsHidden(library) && !IsHidden(RealPath(library));
      });
    }
    for (const fs::path& library : found->second) view.ShowUnlessHidden(library);
  }

  // Returns the paths that the programs in a directory need. Each directory is read only once.
  const std::set<fs::path>& NeededBy(const fs::path& directory) const {
    const std::scoped_lock lock(mutex_);
    const auto [found, fresh] = needed_.try_emplace(directory);
    std::set<fs::path>& paths = found->second;
    if (!fresh) return paths;
    AddWithInstallation(directory, paths);
    const bool stays_hidden = private_directories_.contains(RealPath(directory));
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, unreadable)) {
      if (entry.is_symlink(unreadable)) {
        const fs::path target = RealPath(entry);
        if (!IsHidden(target)) continue;
        paths.insert(entry);
        AddWithInstallation(target.parent_path(), paths);
      } else if (stays_hidden && entry.is_regular_file(unreadable) &&
                 ::access(entry.path().c_str(), X_OK) == 0) {
        paths.insert(entry);
      }
    }
    return paths;
  }

  fs::path program_ = RequireProgram("bwrap", "install the package bubblewrap");
  fs::path home_ = HideablePath(Lookup(CurrentEnvironment(), "HOME"));
  // The directories of which each confined command gets a private replacement.
  std::set<fs::path> private_directories_;
  std::set<fs::path> sockets_ = BoundSockets();
  fs::path self_ = RealPath("/proc/self/exe");
  std::set<fs::path> whelk_paths_{ProgramDirectory(), HelperPath(""), HelperPath("../../bin")};
  mutable std::mutex mutex_;
  mutable std::map<fs::path, std::set<fs::path>> needed_;
  // The libraries of each program that are in hidden directories.
  mutable std::map<fs::path, std::vector<fs::path>> libraries_;
};

}  // namespace

std::unique_ptr<Confinement> MakeBubblewrap() { return std::make_unique<Bubblewrap>(); }

}  // namespace whelk
