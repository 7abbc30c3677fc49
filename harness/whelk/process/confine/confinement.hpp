// Keeps a command from hurting anything outside the folders that it is given.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/command.hpp>

namespace whelk {

// Chooses the one kind that Detect tries: bubblewrap, landlock or none.
inline constexpr const char* kConfinementVariable = "WHELK_CONFINEMENT";

// What one confined command may touch. Each path is absolute, and the same inside as outside.
struct AccessPolicy {
  // An existing folder for this command alone, which the caller removes afterwards. It is
  // writable, and the command's TMPDIR and HOME lie in it. Under bubblewrap so does its /tmp.
  std::filesystem::path scratch{};
  std::vector<std::filesystem::path> writable{};
  // To be readable even if they lie in a hidden place: /tmp, /run or HOME. whelk's own programs
  // and the folders on the command's PATH and BATS_LIB_PATH always are.
  std::vector<std::filesystem::path> readable{};

  // Makes a folder in `scratch`, unless it is there.
  std::filesystem::path MakeDirectory(std::string_view name) const;
};

// Several threads may use one at once.
class Confinement {
 public:
  // The best that works on this machine, which may be none. Throws an Error if
  // WHELK_CONFINEMENT names no kind.
  static std::unique_ptr<Confinement> Detect();
  // As Detect, but if there is none it throws an Error that starts with `danger`.
  static std::unique_ptr<Confinement> Require(const std::string& danger);
  // Only points TMPDIR into the cell's scratch folder.
  static std::unique_ptr<Confinement> None();

  virtual ~Confinement() = default;

  // "bubblewrap", "Landlock", or empty for none.
  virtual std::string name() const = 0;
  // If Detect found none: why each kind failed, and the way out, in whole lines.
  virtual std::string why_none() const { return {}; }

  // A command that does the same within `cell`, and ends with the same `ExitStatus::code`. Its
  // `signal` may be lost, since bubblewrap turns one into the status that a shell would report.
  virtual Command Confine(Command command, const AccessPolicy& policy) const = 0;
};

}  // namespace whelk
