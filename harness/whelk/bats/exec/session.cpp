#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/kept_processes.hpp>
#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/exec/session.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

std::string TempParent(const Options& options) {
  std::string parent = Lookup(options.origin.environment, "TMPDIR", "/tmp");
  if (parent.size() > 1 && parent.ends_with('/')) parent.pop_back();
  return parent;
}

fs::path MakeRunDirectory(const Options& options) {
  const std::string parent = TempParent(options);
  if (!fs::is_directory(parent)) {
    throw Error(
        fmt::format("Error: BATS_TMPDIR ({}) does not exist or is not a directory", parent));
  }
  std::string directory = options.origin.directory / options.temp_dir;
  if (options.temp_dir.empty()) {
    directory = options.origin.directory / parent / "bats-run-XXXXXX";
    if (::mkdtemp(directory.data()) != nullptr) return directory;
    throw SystemError(fmt::format("Error: BATS_TMPDIR ({}) is not writable", parent));
  }
  if (fs::is_directory(directory)) {
    throw Error(
        fmt::format("Error: BATS_RUN_TMPDIR ({}) already exists\nReusing old run directories can "
                    "lead to unexpected results ... aborting!",
                    directory));
  }
  std::error_code error;
  if (fs::create_directories(directory, error)) return directory;
  throw Error(fmt::format("{}: {}\nError: Failed to create BATS_RUN_TMPDIR ({})", directory,
                          error.message(), directory));
}

// Raises whelk's limit on open files if `jobs` needs more. Returns the shell code that restores the
// user's own limit in the tests.
std::string AllowOpenFilesFor(std::size_t jobs) {
  constexpr rlim_t kPerJob = 40;
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= jobs * kPerJob) return "";
  const rlim_t users = std::exchange(limit.rlim_cur, limit.rlim_max);
  return ::setrlimit(RLIMIT_NOFILE, &limit) == 0 ? fmt::format("ulimit -S -n {};", users) : "";
}

std::vector<const ShellInfo*> FindShells(const std::vector<std::string>& names) {
  std::vector<const ShellInfo*> shells;
  for (const std::string& name : names) {
    const ShellInfo* shell = &ShellNamed(name);
    ShellCommand(*shell);  // A missing shell is reported before anything runs.
    if (std::ranges::count(shells, shell) == 0) shells.push_back(shell);
  }
  if (shells.empty()) shells.push_back(&ShellNamed("bash"));
  return shells;
}

Options WithAbsolutePrelude(Options options) {
  if (options.prelude.empty()) return options;
  const fs::path path = (options.origin.directory / options.prelude).lexically_normal();
  if (!fs::is_regular_file(path))
    throw Error(fmt::format("Error: the prelude {} is not a file", options.prelude.string()));
  options.prelude = path;
  return options;
}

}  // namespace

Session::Session(Options options)
    : options_(WithAbsolutePrelude(std::move(options))),
      shells_(FindShells(options_.shells)),
      directory_(MakeRunDirectory(options_)),
      origin_{.command = options_.origin,
              .limits_code = AllowOpenFilesFor(options_.jobs),
              .virtual_time = options_.virtual_time},
      mirrors_(directory_ / "whelk/path"),
      translated_files_(directory_ / "whelk/translated",
                        TranslationFor(ShellNamed("dash")).marker) {
  for (const char* part : {"suite", "file", "test"}) fs::create_directory(directory_ / part);

  Environment& environment = origin_.command.environment;
  const fs::path root = Root();
  const std::string path = Lookup(environment, "PATH", "/usr/bin:/bin");
  environment.insert({{"BATS_LIB_PATH", "/usr/lib/bats"},
                      {"BATS_LINE_REFERENCE_FORMAT", "comma_line"},
                      {"BATS_BEGIN_CODE_QUOTE", "`"},
                      {"BATS_END_CODE_QUOTE", "'"},
                      {"BATS_RUN_ERREXIT", ""}});
  Environment fixed{{"BATS_VERSION", std::string(kVersion)},
                    {"BATS_GUARANTEED_MINIMUM_VERSION", "0.0.0"},
                    {"BATS_ROOT", root},
                    {"BATS_LIBDIR", "lib"},
                    {"BATS_LIBEXEC", root / "bin"},
                    {"BATS_ROOT_PID", std::to_string(::getpid())},
                    {"BATS_CWD", origin_.command.directory},
                    {"PWD", origin_.command.directory},
                    {"BATS_TMPDIR", TempParent(options_)},
                    {"BATS_RUN_TMPDIR", directory_},
                    {"BATS_SUITE_TMPDIR", directory_ / "suite"},
                    {"BATS_SAVED_PATH", path},
                    {"BATS__NOUNSET", options_.nounset ? "1" : ""},
                    {"BATS__LIVE", options_.live ? "1" : ""},
                    {"BATS__PAUSE", options_.on_failure.empty() ? "" : "1"},
                    {"BATS__PRELUDE", options_.prelude},
                    {"BATS__SHOW_VALUES", options_.advise ? "1" : ""},
                    {"PATH", (root / "bin").string() + ':' + path}};
  environment.erase("BATS_SETUP_SUITE_COMPLETED");  // An enclosing run may have set it.
  fixed.merge(environment);
  environment = std::move(fixed);
}

Session::~Session() {
  const bool in_use = options_.kept_processes && !options_.kept_processes->Running().empty();
  if (!options_.keep_temp_dir && !in_use) RemoveTree(directory_);
}

std::vector<const ShellInfo*> Session::ShellsFor(const TestFile& file) const {
  return file.shells().empty() ? shells_ : file.shells();
}

const std::vector<std::string>& Session::CommandOf(const ShellInfo& shell) {
  const std::scoped_lock lock(mutex_);
  if (!commands_.contains(&shell)) commands_.emplace(&shell, ShellCommand(shell));
  return commands_.at(&shell);
}

Translation Session::TranslationFor(const ShellInfo& shell) const {
  // Bash traces with its DEBUG trap.
  const bool traced = shell.dialect == Dialect::kPosix &&
                      !IsOneOf(Lookup(options_.origin.environment, "BATS_TRACE_LEVEL"), {"", "0"});
  return {
      .dialect = shell.dialect,
      .marker = traced || (options_.live && shell.dialect == Dialect::kPosix) ? "bats__trace" : ""};
}

Session::SlotLease Session::TakeSlot() {
  const auto give_back = [this](ShellSlot* used) {
    std::unique_ptr<ShellSlot> shell_slot(used);
    const std::scoped_lock lock(mutex_);
    // After an exception, a partly started shell may still be reading the slot's pipes.
    if (shell_slot->reusable() && std::uncaught_exceptions() == 0)
      idle_slots_.push_back(std::move(shell_slot));
  };
  const std::scoped_lock lock(mutex_);
  if (idle_slots_.empty()) {
    idle_slots_.push_back(
        std::make_unique<ShellSlot>(directory_ / "whelk" / std::to_string(++slots_made_)));
  }
  SlotLease lease(idle_slots_.back().release(), give_back);
  idle_slots_.pop_back();
  return lease;
}

}  // namespace whelk::bats
