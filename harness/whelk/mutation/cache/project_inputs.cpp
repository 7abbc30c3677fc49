#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/cache/machine_inputs.hpp>
#include <whelk/mutation/cache/project_inputs.hpp>
#include <whelk/project/name_words.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// A larger file is known by its version, not by its content.
constexpr std::size_t kLargestRead = std::size_t{1} << 26;

// A checkout or an editor changes modification times, so they count only for code that reads them.
bool MayReadTimes(const fs::path& file, std::string_view content) {
  constexpr auto kSigns = std::to_array<std::string_view>(
      {" -nt ", " -ot ", " -N ", "-newer", "-mmin", "mtime", "-printf", "stat -", "stat \"",
       "stat $", "date -r", "touch -r", "--reference", "--update", "cp -u", "ls -", "rsync "});
  return IsOneOf(file.filename().native(), "Makefile makefile GNUmakefile build.ninja") ||
         std::ranges::any_of(kSigns, [&](auto sign) { return Contains(content, sign); });
}

auto EntriesBelow(const TreeManifest& manifest, const std::string& directory) {
  return std::ranges::subrange(manifest.lower_bound(directory + '/'),
                               manifest.lower_bound(directory + '0'));
}

std::vector<std::string> ChildrenOf(const TreeManifest& manifest, const std::string& directory) {
  std::vector<std::string> children;
  const auto below = EntriesBelow(manifest, directory);
  for (auto at = below.begin(); at != below.end();) {
    const std::size_t slash = at->first.find('/', directory.size() + 1);
    if (slash == std::string::npos) {
      children.push_back((at++)->first);
    } else {
      at = EntriesBelow(manifest, at->first.substr(0, slash)).end();
    }
  }
  return children;
}

}  // namespace

ProjectInputs::ProjectInputs(fs::path root, const TreeManifest& manifest,
                             std::set<fs::path> reports)
    : root_(std::move(root)), manifest_(manifest), reports_(std::move(reports)) {
  for (const std::string& name : std::views::keys(manifest_)) {
    ForEachWord(BaseName(name), [&](const std::string& word) { words_in_names_.insert(word); });
  }
}

std::optional<std::string> ProjectInputs::DigestOf(const TreeUse& use,
                                                   const std::optional<fs::path>& program) {
  const auto opened = std::views::keys(use.opened);
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = fingerprints_.try_emplace(
      Pack({Pack({opened.begin(), opened.end()}), program.value_or(""), use.unknown ? "all" : ""}));
  if (is_new) known->second = Fingerprint(use, program);
  const auto edited = [&](const std::string& name) { return WasEdited(name); };
  if (known->second.empty() || std::ranges::any_of(opened, edited)) return std::nullopt;
  return known->second;
}

std::string ProjectInputs::Fingerprint(const TreeUse& use, const std::optional<fs::path>& program) {
  std::vector<const Content*> code;
  if (program) code.push_back(&Read(*program));
  for (const std::string& name : std::views::keys(use.opened)) {
    if (const TreeEntry* file = CopiedFile(name)) code.push_back(&Read(file->data));
  }
  std::set<std::string> words;
  for (const Content* content : code) words.insert(content->words.begin(), content->words.end());
  const bool with_times = use.unknown || std::ranges::any_of(code, &Content::reads_times);

  std::string facts = program ? code.front()->digest : "";
  for (const std::string& name : VisibleEntries(use, words)) {
    if (!use.opened.contains(name) && HoldsOnlyReports(name)) continue;
    facts += Describe(name, with_times);
    if (WasEdited(name)) return {};
  }
  return Digest(facts);
}

std::set<std::string> ProjectInputs::VisibleEntries(const TreeUse& use,
                                                    const std::set<std::string>& words) const {
  std::vector<std::string> pending{"."};
  for (std::string name : std::views::keys(use.opened)) {
    for (; name.size() > 1; name.resize(name.rfind('/'))) pending.push_back(name);
  }
  const bool uses_git = UsesGit(use);
  std::set<std::string> visible;
  while (!pending.empty()) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    const auto entry = manifest_.find(name);
    if (entry == manifest_.end() || !visible.insert(name).second) continue;
    const TreeEntry::Kind kind = entry->second.kind;
    if (kind == TreeEntry::Kind::kLink || kind == TreeEntry::Kind::kLinkInside) {
      std::error_code loop;
      pending.push_back(
          "./" + fs::weakly_canonical(root_ / name, loop).lexically_relative(root_).string());
    }
    // Git looks up references and hooks under names that occur in no file.
    const bool all =
        use.unknown || use.opened.contains(name) || (uses_git && Contains(name + '/', "/.git/"));
    for (std::string& child : ChildrenOf(manifest_, name)) {
      if (all || IsNamedBy(child, words)) pending.push_back(std::move(child));
    }
  }
  return visible;
}

std::string ProjectInputs::Describe(const std::string& name, bool with_time) {
  const TreeEntry& entry = manifest_.at(name);
  const TreeEntry* file = CopiedFile(name);
  std::vector<std::string> facts{name, std::to_string(static_cast<int>(entry.kind)),
                                 std::to_string(entry.mode)};
  if (entry.kind != TreeEntry::Kind::kCopy) facts.push_back(entry.data);
  if (file != nullptr) facts.push_back(Read(file->data).digest);
  if (file != nullptr && with_time) {
    facts.push_back(fmt::format("{}.{}", file->modified.tv_sec, file->modified.tv_nsec));
  }
  return Pack(facts);
}

const ProjectInputs::Content& ProjectInputs::Read(const fs::path& file) {
  const auto [known, is_new] = contents_.try_emplace(file);
  Content& content = known->second;
  if (!is_new) return content;
  std::error_code missing;
  if (fs::file_size(file, missing) > kLargestRead) {
    content.digest = FileVersion(file);
    return content;
  }
  const std::string bytes = ReadFile(file, kLargestRead);
  const auto add_word = [&](const std::string& word) {
    if (words_in_names_.contains(word)) content.words.insert(word);
  };
  ForEachWord(bytes, add_word);
  std::string facts = Digest(bytes);
  const Environment variables = NamedVariables(bytes, environment_);
  for (const auto& [name, value] : variables) {
    facts += Pack({name, value, FileVersion(value)});
    ForEachWord(value, add_word);
  }
  if (bytes.find('\0') == std::string::npos) facts += VersionsOfNamedFiles(bytes, variables);
  content.digest = Digest(facts);
  content.reads_times = MayReadTimes(file, bytes);
  return content;
}

const TreeEntry* ProjectInputs::CopiedFile(const std::string& name) const {
  const auto entry = manifest_.find(ContentName(manifest_, name));
  const bool copied = entry != manifest_.end() && entry->second.kind == TreeEntry::Kind::kCopy;
  return copied ? &entry->second : nullptr;
}

// True of a report, and of a directory that was made for reports.
bool ProjectInputs::HoldsOnlyReports(const std::string& name) const {
  if (const TreeEntry* file = CopiedFile(name)) return reports_.contains(file->data);
  if (reports_.empty()) return false;
  const std::vector<std::string> children = ChildrenOf(manifest_, name);
  return !children.empty() &&
         std::ranges::all_of(children, [&](const auto& child) { return HoldsOnlyReports(child); });
}

bool ProjectInputs::WasEdited(const std::string& name) const {
  const TreeEntry* file = CopiedFile(name);
  if (file == nullptr) return false;
  struct stat now{};
  return ::stat(file->data.c_str(), &now) != 0 || now.st_size != file->size ||
         now.st_mtim.tv_sec != file->modified.tv_sec ||
         now.st_mtim.tv_nsec != file->modified.tv_nsec;
}

}  // namespace whelk
