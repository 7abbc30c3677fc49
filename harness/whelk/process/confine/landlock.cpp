#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include <whelk/process/confine/landlock.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace {

// The `confine` helper compares paths as text, so they must be free of symlinks.
std::string WritableName(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  if (error) throw SystemError("cannot confine a command to " + path.string(), error.value());
  return real;
}

class Landlock : public Confinement {
 public:
  explicit Landlock(int version) : version_(version) {}

  std::string name() const override { return "Landlock"; }

  Command Confine(Command command, const AccessPolicy& policy) const override {
    std::vector<std::string> argv{HelperPath("confine"), std::to_string(version_),
                                  WritableName(policy.scratch)};
    std::ranges::transform(policy.writable, std::back_inserter(argv), WritableName);
    argv.emplace_back("--");
    command.argv.insert(command.argv.begin(), argv.begin(), argv.end());
    command.environment["TMPDIR"] = policy.MakeDirectory("tmp");
    command.environment["HOME"] = policy.MakeDirectory("home");
    return command;
  }

 private:
  int version_;
};

}  // namespace

int LandlockVersion() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(version, 0L));
}

std::unique_ptr<Confinement> MakeLandlock(int version) {
  // Version 1 would refuse to move a file between two writable directories.
  if (version < 2) throw Error("it needs Linux 5.19 or later, with Landlock switched on");
  return std::make_unique<Landlock>(version);
}

}  // namespace whelk
