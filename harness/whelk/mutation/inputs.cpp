#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/inputs.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostOutsideFiles = 200'000;
constexpr std::size_t kLargestRead = std::size_t{1} << 28;

// Differs after any write. Empty unless it is a plain file.
std::string Version(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

// Those that the shell or the C library reads, whether or not a script names them.
bool SteersEveryShell(std::string_view name) {
  constexpr std::array<std::string_view, 9> kNames{
      "BASHOPTS", "BASH_ENV",        "CDPATH",    "ENV", "LANG",
      "PATH",     "POSIXLY_CORRECT", "SHELLOPTS", "TZ"};
  constexpr std::array<std::string_view, 5> kPrefixes{"BASH_FUNC_", "BATS_", "LC_", "LD_",
                                                      "WHELK_"};
  return std::ranges::count(kNames, name) > 0 ||
         std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

// Those that a test gets afresh.
bool IsReplaced(std::string_view name) {
  return name == "_" || name == "PWD" || name == "OLDPWD" || name == "SHLVL" || name == "TMPDIR";
}

// The versions of the files whose absolute paths stand in `text`.
std::string NamedFiles(std::string_view text) {
  constexpr std::string_view kDelimiters = " \t\r\n\"'`=:;<>(){}|&";
  std::set<std::string_view> paths;
  for (auto at = text.find('/'); at != std::string_view::npos; at = text.find('/', at + 1)) {
    if (at > 0 && kDelimiters.find(text[at - 1]) == std::string_view::npos) continue;
    paths.insert(text.substr(at, text.find_first_of(kDelimiters, at) - at));
    if (at > 0 && (text[at - 1] == '"' || text[at - 1] == '\'')) {
      paths.insert(text.substr(at, std::min<std::size_t>(text.find(text[at - 1], at) - at, 4096)));
    }
  }
  std::string versions;
  for (const std::string_view path : paths) {
    if (path.starts_with("/proc/") || path.starts_with("/sys/") || path.starts_with("/dev/std") ||
        path.starts_with("/dev/fd/")) {
      continue;
    }
    // `load` adds the suffix.
    versions += Version(path) + Version(std::string(path) + ".bash");
  }
  return versions;
}

// `text` with the paths that start at a variable spelt out.
std::string WithFolder(std::string text, const std::string& variable, const std::string& folder) {
  for (const std::string& use : {'$' + variable, "${" + variable + '}'}) {
    text = ReplaceAll(ReplaceAll(text, use + "\"/", use + '/'), use + '/', folder + '/');
  }
  return text;
}

}  // namespace

// A folder counts only if it is empty, so that one made for a report changes nothing.
std::string Inputs::Layout() const {
  std::string layout;
  for (const auto& [name, entry] : manifest_) {
    const bool copied = entry.kind == TreeEntry::Kind::kCopy;
    if (Contains(name, "/.git/") || (copied && outputs_.contains(entry.data))) continue;
    if (entry.kind == TreeEntry::Kind::kFolder) {
      const auto child = manifest_.lower_bound(name + '/');
      if (child != manifest_.end() && child->first.starts_with(name + '/')) continue;
    }
    layout += Pack({name, std::to_string(entry.mode), copied ? "" : entry.data,
                    copied && entry.size == 0 ? "empty" : ""});
  }
  return layout;
}

std::optional<std::string> Inputs::Surroundings(const std::set<fs::path>& outside) const {
  std::set<std::string> facts{Layout(), Version(fs::read_symlink("/proc/self/exe"))};
  for (const auto& [name, value] : environment_) {
    if (SteersEveryShell(name)) facts.insert(Pack({name, value, Version(value)}));
  }
  std::error_code unreadable;
  for (const fs::path folder : Split(Lookup(environment_, "PATH"), ':')) {
    if (!folder.is_absolute()) continue;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      facts.insert(Version(entry));
    }
  }
  std::set<fs::path> trees = outside;
  trees.insert(HelperPath(""));
  for (const fs::path tree : Split(Lookup(environment_, "BATS_LIB_PATH", "/usr/lib/bats"), ':')) {
    if (tree.is_absolute()) trees.insert(tree);
  }
  for (const fs::path& tree : trees) {
    facts.insert(Version(tree));
    fs::recursive_directory_iterator at(tree, fs::directory_options::skip_permission_denied,
                                        unreadable);
    for (; at != fs::recursive_directory_iterator(); at.increment(unreadable)) {
      if (at->path().filename() == ".git") at.disable_recursion_pending();
      if (!outputs_.contains(at->path())) facts.insert(Version(*at));
      if (facts.size() > kMostOutsideFiles) return std::nullopt;
    }
  }
  return Digest(Pack({facts.begin(), facts.end()}));
}

std::string Inputs::OfFile(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  std::string& digest = known_[file];
  if (!digest.empty()) return digest;
  std::error_code unreadable;
  if (fs::file_size(file, unreadable) > kLargestRead) return digest = Digest(Version(file));

  const std::string content = ReadFile(file, kLargestRead);
  const bool is_text = content.find('\0') == std::string::npos;
  std::string facts = Digest(content);
  std::string expanded = is_text ? content : "";
  for (const auto& [name, value] : environment_) {
    if (IsReplaced(name) || !Contains(content, name)) continue;
    facts += Pack({name, value, Version(value)});
    if (value.starts_with('/')) expanded = WithFolder(expanded, name, value);
  }
  return digest = Digest(facts + NamedFiles(expanded));
}

std::string Inputs::OfEntry(const std::string& name) {
  const auto entry = manifest_.find(name);
  if (entry == manifest_.end()) return {};
  // The layout covers the other folders.
  if (entry->second.kind == TreeEntry::Kind::kFolder && Contains(name, "/.git/")) {
    const auto below = std::ranges::subrange(manifest_.lower_bound(name + '/'),
                                             manifest_.lower_bound(name + '0')) |
                       std::views::keys;
    return Digest(Pack({below.begin(), below.end()}));
  }
  if (entry->second.kind == TreeEntry::Kind::kText) return Digest(entry->second.data);
  return entry->second.kind == TreeEntry::Kind::kCopy ? OfFile(entry->second.data) : "";
}

bool Inputs::WasEdited(const std::string& name) const {
  const auto entry = manifest_.find(name);
  if (entry == manifest_.end() || entry->second.kind != TreeEntry::Kind::kCopy) return false;
  const timespec& drawn = entry->second.modified;
  struct stat now{};
  return ::stat(entry->second.data.c_str(), &now) != 0 || now.st_mtim.tv_sec != drawn.tv_sec ||
         now.st_mtim.tv_nsec != drawn.tv_nsec;
}

}  // namespace whelk
