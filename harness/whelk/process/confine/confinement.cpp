#include <array>
#include <utility>

#include <fmt/format.h>

#include <whelk/process/confine/bubblewrap.hpp>
#include <whelk/process/confine/confinement.hpp>
#include <whelk/process/confine/landlock.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

class NoConfinement : public Confinement {
 public:
  explicit NoConfinement(std::string why = {}) : why_(std::move(why)) {}

  std::string name() const override { return {}; }
  std::string why_none() const override { return why_; }

  Command Confine(Command command, const AccessPolicy& policy) const override {
    command.environment["TMPDIR"] = policy.MakeDirectory("tmp");
    return command;
  }

 private:
  std::string why_;
};

struct Candidate {
  std::string_view choice;
  std::unique_ptr<Confinement> (*make)();
  std::string_view requirement;
};

// The candidates are in order of preference.
constexpr std::array kCandidates{
    Candidate{
        "bubblewrap", MakeBubblewrap,
        "it needs user namespaces, which a container or AppArmor may forbid; on Ubuntu 24.04, "
        "run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"},
    Candidate{"landlock", [] { return MakeLandlock(LandlockVersion()); },
              "it needs seccomp, and permission to read a child process's memory"},
};

// Throws an Error unless a confined command runs and the `confine` helper answers its system call.
void CheckWorks(const Confinement& confinement, const AccessPolicy& policy,
                std::string_view requirement) {
  const Command trial{.argv = {"/bin/sh", "-c", "command -p chmod u+w ."},
                      .directory = policy.scratch};
  std::string said;
  try {
    const Execution run =
        confinement.Execute(trial, policy, {.time_limit = std::chrono::minutes(1)});
    if (run.status.code == 0) return;
    said = run.err.empty() ? fmt::format("status {}", run.status.code) : run.err;
  } catch (const Error& error) {
    said = error.what();
  }
  throw Error(fmt::format("{} ({})", ReplaceAll(Trim(said), "\n", " "), requirement));
}

}  // namespace

std::filesystem::path AccessPolicy::MakeDirectory(std::string_view name) const {
  std::filesystem::path directory = scratch / name;
  std::error_code error;
  std::filesystem::create_directory(directory, error);
  if (error) throw SystemError("cannot create " + directory.string(), error.value());
  return directory;
}

Execution Confinement::Execute(const Command& command, const AccessPolicy& policy,
                               const ExecuteOptions& options) const {
  return Run(command, policy,
             [&](Command confined) { return whelk::Execute(std::move(confined), options); });
}

Error Confinement::SetUpError(std::string_view message) {
  return Error(fmt::format("cannot confine a command: {}", Trim(message)));
}

std::unique_ptr<Confinement> Confinement::None() { return std::make_unique<NoConfinement>(); }

std::unique_ptr<Confinement> Confinement::Detect() {
  const std::string choice = Lookup(CurrentEnvironment(), kConfinementVariable);
  std::string why;
  for (const Candidate& candidate : kCandidates) {
    if (!choice.empty() && choice != candidate.choice) continue;
    const TempDir scratch;
    try {
      std::unique_ptr<Confinement> confinement = candidate.make();
      CheckWorks(*confinement, {.scratch = scratch.path()}, candidate.requirement);
      return confinement;
    } catch (const Error& error) {
      why += fmt::format("{}: {}\n", candidate.choice, error.what());
    }
  }
  if (why.empty() && choice != "none") {
    throw Error(fmt::format("{} is '{}'; set it to bubblewrap, landlock or none, or unset it",
                            kConfinementVariable, Printable(choice)));
  }
  if (!choice.empty()) {
    why += fmt::format("{} is '{}'; unset it to try every kind\n", kConfinementVariable, choice);
  }
  return std::make_unique<NoConfinement>(std::move(why));
}

std::unique_ptr<Confinement> Confinement::Require(const std::string& danger) {
  auto confinement = Detect();
  if (!confinement->name().empty()) return confinement;
  throw Error(danger + ", and it cannot be confined here:\n" +
              Indent(confinement->why_none(), "  ") +
              "Give --unconfined only on a machine that you can throw away.");
}

}  // namespace whelk
