// Prevents a command from changing anything outside the directories that it is given.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/execute.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

// The variable that restricts Detect to one kind: bubblewrap, landlock or none.
inline constexpr const char* kConfinementVariable = "WHELK_CONFINEMENT";

// What one confined command may access. Each path is absolute, and the same inside as outside.
struct AccessPolicy {
  // An existing writable directory for this command alone, which the caller removes afterwards. It
  // holds the command's TMPDIR and HOME, and under bubblewrap also its /tmp.
  std::filesystem::path scratch{};
  std::vector<std::filesystem::path> writable{};
  // Paths that are readable even inside a hidden directory: /tmp, /run or HOME. whelk's own
  // programs and the directories on the command's PATH and BATS_LIB_PATH are always readable.
  std::vector<std::filesystem::path> readable{};

  // Creates a directory in `scratch` unless it exists, and returns its path.
  std::filesystem::path MakeDirectory(std::string_view name) const;
};

// Several threads may use the same Confinement at once.
class Confinement {
 public:
  // Returns the best kind that works on this machine, which may be none. Throws an Error if
  // WHELK_CONFINEMENT has an unknown value.
  static std::unique_ptr<Confinement> Detect();
  // Like Detect, but throws an Error that starts with `danger` if no kind works.
  static std::unique_ptr<Confinement> Require(const std::string& danger);
  // Confines nothing, and only points TMPDIR into the policy's scratch directory.
  static std::unique_ptr<Confinement> None();

  virtual ~Confinement() = default;

  // "bubblewrap", "Landlock", or empty for none.
  virtual std::string name() const = 0;
  // If Detect found no kind, returns lines that say why each kind failed and what to do.
  virtual std::string why_none() const { return {}; }

  // Returns a command that does the same under `policy`, and ends with the same `ExitStatus::code`.
  // Its `signal` may be lost, since bubblewrap converts a signal to the status that a shell
  // reports.
  virtual Command Confine(Command command, const AccessPolicy& policy) const = 0;

  // Calls `run` with the confined command, and returns its result, in which `err` is the standard
  // error. A failure to set up the confinement is never a result. It is tried again, because a file
  // that it mounts may just have been removed, and then becomes an Error.
  template <typename Function>
  auto Run(const Command& command, const AccessPolicy& policy, const Function& run) const {
    for (int attempt = 1;; ++attempt) {
      auto result = run(Confine(command, policy));
      // A run that was killed during the set-up has no message.
      if (result.err.empty() || HasStarted(policy)) return result;
      if (attempt == kMostAttempts) throw SetUpError(result.err);
    }
  }

  // Like Run, with Execute as the function.
  Execution Execute(const Command& command, const AccessPolicy& policy,
                    const ExecuteOptions& options) const;

 private:
  static constexpr int kMostAttempts = 10;

  static Error SetUpError(std::string_view message);

  // Whether the set-up of the last command with this policy was completed.
  virtual bool HasStarted(const AccessPolicy& /*policy*/) const { return true; }
};

}  // namespace whelk
