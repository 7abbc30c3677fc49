#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <whelk/mutation/cache/machine_inputs.hpp>
#include <whelk/process/proc.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostOutsideFiles = 200'000;
constexpr std::size_t kBytesCompared = std::size_t{1} << 20;

// Each test gets its own value of these.
bool IsReplacedForTests(std::string_view name) {
  return IsOneOf(name, "_ PWD OLDPWD SHLVL TMPDIR");
}

// These identify a CI job or a terminal session, so they differ between any two. They count only
// for a test that opens a file with their name in it.
bool IdentifiesSession(std::string_view name) {
  constexpr auto kPrefixes = std::to_array<std::string_view>(
      {"ACTIONS_", "BUILDKITE_", "CIRCLE_", "CI_", "GITHUB_", "GITLAB_", "RUNNER_", "SSH_", "TMUX",
       "VSCODE_", "XDG_SESSION_"});
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); }) ||
         IsOneOf(name,
                 "BUILD_ID BUILD_NUMBER BUILD_TAG BUILD_URL DBUS_SESSION_BUS_ADDRESS GPG_TTY "
                 "HISTFILE HOSTNAME INVOCATION_ID JOURNAL_STREAM STY SYSTEMD_EXEC_PID "
                 "TERM_SESSION_ID WINDOWID");
}

std::string ProcessSettings() {
  const std::string status = proc::Read(::getpid(), "status");
  std::string settings;
  for (const std::string& line : Lines(status)) {
    if (IsOneOf(line.substr(0, line.find(':')), "Umask Uid Gid Groups CapEff")) settings += line;
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_STACK}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    settings += fmt::format(" {}", limit.rlim_cur);
  }
  return settings;
}

// By content, because a CI job may build or install the same whelk anew each time.
std::string DigestOfWhelk() {
  std::set<std::string> digests{Digest(ReadFile("/proc/self/exe"))};
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(HelperPath(""))) {
    if (!entry.is_symlink() && entry.is_regular_file()) digests.insert(Digest(ReadFile(entry)));
  }
  return Pack({digests.begin(), digests.end()});
}

// Replaces each use of a variable at the start of a path with its value.
std::string WithDirectory(std::string text, const std::string& variable, const std::string& value) {
  for (const std::string& use : {'$' + variable, "${" + variable + '}'}) {
    text = ReplaceAll(ReplaceAll(text, use + "\"/", use + '/'), use + '/', value + '/');
  }
  return text;
}

std::set<std::string_view> AbsolutePathsIn(std::string_view text) {
  constexpr std::string_view kDelimiters = " \t\r\n\"'`=:;<>(){}|&";
  std::set<std::string_view> paths;
  for (auto at = text.find('/'); at != std::string_view::npos; at = text.find('/', at + 1)) {
    if (at > 0 && kDelimiters.find(text[at - 1]) == std::string_view::npos) continue;
    paths.insert(text.substr(at, text.find_first_of(kDelimiters, at) - at));
    if (at > 0 && (text[at - 1] == '"' || text[at - 1] == '\'')) {
      paths.insert(text.substr(at, std::min<std::size_t>(text.find(text[at - 1], at) - at, 4096)));
    }
  }
  return paths;
}

}  // namespace

std::string MachineInputs::WithoutRoot(std::string_view text) const {
  return ReplaceAll(text, root_.native(), "<project>");
}

std::string MachineInputs::VersionOf(const fs::path& file) const {
  struct stat status{};
  if (!file.is_absolute() || ::stat(file.c_str(), &status) != 0) return {};
  const std::string name = WithoutRoot(file.native());
  if (S_ISDIR(status.st_mode)) return name + "/\n";
  if (!S_ISREG(status.st_mode)) return {};
  return fmt::format("{} {} {} {}.{}\n", name, status.st_mode, status.st_size,
                     status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// A path into the project leads into the copy, whose files are accounted for separately.
std::string MachineInputs::VersionOfNamedFile(const fs::path& file) const {
  if (IsWithin(file, root_)) return {};
  const std::string version = VersionOf(file);
  return version.empty() ? version : version + Digest(ReadExcerpt(file, kBytesCompared));
}

std::string MachineInputs::DescribeVariable(const std::string& name,
                                            const std::string& value) const {
  return Pack({name, WithoutRoot(value), VersionOfNamedFile(value)});
}

std::optional<std::string> MachineInputs::DigestOfMachine(std::set<fs::path> trees,
                                                          const std::set<fs::path>& reports) const {
  std::set<std::string> facts{ProcessSettings(), DigestOfWhelk()};
  for (const auto& [name, value] : environment_) {
    if (!IsReplacedForTests(name) && !IdentifiesSession(name))
      facts.insert(DescribeVariable(name, value));
  }
  std::error_code unreadable;
  for (const fs::path directory : Split(Lookup(environment_, "PATH"), ':')) {
    if (!directory.is_absolute() || IsWithin(directory, root_)) continue;
    for (const auto& entry : fs::directory_iterator(directory, unreadable)) {
      if (!fs::equivalent(entry, "/proc/self/exe", unreadable)) facts.insert(VersionOf(entry));
    }
  }
  for (const fs::path tree : Split(Lookup(environment_, "BATS_LIB_PATH", "/usr/lib/bats"), ':')) {
    if (tree.is_absolute() && !IsWithin(tree, root_)) trees.insert(tree);
  }
  for (const fs::path& tree : trees) {
    facts.insert(VersionOf(tree));
    fs::recursive_directory_iterator at(tree, fs::directory_options::skip_permission_denied,
                                        unreadable);
    for (; at != fs::recursive_directory_iterator(); at.increment(unreadable)) {
      if (at->path().filename() == ".git") at.disable_recursion_pending();
      if (!at->is_directory(unreadable) && !reports.contains(at->path()))
        facts.insert(VersionOf(*at));
      if (facts.size() > kMostOutsideFiles) return std::nullopt;
    }
  }
  return Digest(Pack({facts.begin(), facts.end()}));
}

Environment MachineInputs::VariablesNamedIn(std::string_view content) const {
  Environment named;
  for (const auto& [name, value] : environment_) {
    if (!IsReplacedForTests(name) && Contains(content, name)) named.emplace(name, value);
  }
  return named;
}

std::string MachineInputs::VersionsOfNamedFiles(std::string text,
                                                const Environment& variables) const {
  for (const auto& [name, value] : variables) {
    if (value.starts_with('/')) text = WithDirectory(std::move(text), name, value);
  }
  std::string versions;
  for (const std::string_view path : AbsolutePathsIn(text)) {
    if (path.starts_with("/proc/") || path.starts_with("/sys/") || path.starts_with("/dev/std") ||
        path.starts_with("/dev/fd/")) {
      continue;
    }
    // `load` adds the suffix.
    versions += VersionOfNamedFile(path) + VersionOfNamedFile(std::string(path) + ".bash");
  }
  return versions;
}

std::vector<std::string> MachineInputs::EntriesInVariables() const {
  std::vector<std::string> names;
  for (const auto& [name, value] : environment_) {
    if (IsReplacedForTests(name)) continue;
    for (const fs::path path : Split(value, ':')) {
      if (IsWithin(path, root_)) names.push_back("./" + path.lexically_relative(root_).string());
    }
  }
  return names;
}

}  // namespace whelk
