#include <algorithm>

#include <fmt/format.h>

#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/sandbox/artifacts/snapshot.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/glob.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::optional<std::string> StoredContent(const Artifact& artifact) {
  if (artifact.kind == Artifact::Kind::kDirectory) return std::nullopt;
  if (artifact.kind == Artifact::Kind::kFile) return artifact.content;
  return artifact.target.empty() ? "{special file}\n" : "{symlink to " + artifact.target + "}\n";
}

// All masks see the original line, so their order does not matter.
std::string MaskLine(const std::string& line, const std::list<Regex>& masks) {
  std::vector<Regex::Range> matches;
  for (const Regex& mask : masks)
    std::ranges::copy(mask.FindAll(line), std::back_inserter(matches));
  std::ranges::sort(matches);
  std::string masked;
  std::size_t done = 0;
  for (const auto& [begin, end] : matches) {
    if (done == 0 || begin > done) masked += line.substr(done, begin - done) + "{masked}";
    done = std::max(done, end);
  }
  return masked + line.substr(done);
}

std::string MaskPieces(std::string_view text, char separator, const std::list<Regex>& masks) {
  std::vector<std::string> pieces = Split(text, separator);
  for (std::string& piece : pieces) piece = MaskLine(piece, masks);
  return Join(pieces, {&separator, 1});
}

// Replaces only the whole path: /app is not part of /apple or /srv/app.
std::string ReplacePath(const std::string& text, const std::string& path, const std::string& name) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() && (IsWordCharacter(text[at]) || text[at] == '-');
  };
  std::string replaced;
  std::size_t done = 0;
  for (std::size_t at = text.find(path); at != std::string::npos;
       at = text.find(path, std::max(at + 1, done))) {
    // A path may directly follow an option, as in -I/app.
    const bool follows_option = at >= 2 && text[at - 2] == '-' && !is_in_name(at - 3);
    if ((is_in_name(at - 1) && !follows_option) || is_in_name(at + path.size())) continue;
    replaced += text.substr(done, at - done) + name;
    done = at + path.size();
  }
  return replaced + text.substr(done);
}

}  // namespace

Snapshot SnapshotOf(const Artifacts& artifacts, const std::string& top) {
  Snapshot snapshot{{"", top.empty() ? std::nullopt : StoredContent(artifacts.at(top))}};
  const std::string prefix = top.empty() ? "" : top + '/';
  for (const auto& [path, artifact] : artifacts) {
    if (path.starts_with(prefix) && fs::path(path).filename() != kEmptyDirectoryMarker)
      snapshot[path.substr(prefix.size())] = StoredContent(artifact);
  }
  return snapshot;
}

Snapshot ReadSnapshot(const fs::path& path) {
  if (fs::is_directory(path)) return SnapshotOf(SnapshotArtifacts(fs::canonical(path)), "");
  if (fs::is_regular_file(path)) return {{"", ReadFile(path)}};
  throw Error(path.string() +
              (fs::exists(path) ? " is neither a file nor a directory" : " does not exist"));
}

SnapshotFilter::SnapshotFilter(const std::vector<std::string>& masks,
                               const std::vector<std::string>& name_masks,
                               std::vector<std::string> excludes)
    : excludes_(std::move(excludes)) {
  for (const std::string& mask : masks) masks_.emplace_back(mask, Regex::kWithRanges);
  for (const std::string& mask : name_masks) name_masks_.emplace_back(mask, Regex::kWithRanges);
  for (std::string& glob : excludes_) {
    if (glob.empty() || glob.starts_with('/') || glob.starts_with("../"))
      throw Error("'" + glob +
                  "' can exclude nothing: give a path below the directory that is compared");
    if (glob.ends_with('/')) glob.pop_back();
  }
}

void SnapshotFilter::AddAlias(const fs::path& directory, const std::string& name) {
  if (!directory.is_absolute() || !directory.has_relative_path()) return;
  aliases_.emplace(directory, name);
  aliases_.emplace(fs::weakly_canonical(directory), name);
}

std::string SnapshotFilter::FilterContent(std::string content) const {
  for (const auto& [directory, name] : aliases_) content = ReplacePath(content, directory, name);
  return masks_.empty() ? content : MaskPieces(content, '\n', masks_);
}

std::string SnapshotFilter::FilterPath(const std::string& path) const {
  return MaskPieces(path, '/', name_masks_);
}

bool SnapshotFilter::Excludes(const std::string& path) const {
  return !path.empty() && std::ranges::any_of(excludes_, [&](const std::string& glob) {
    return GlobMatches(glob + "/**", path);
  });
}

Snapshot SnapshotFilter::Apply(const Snapshot& snapshot) const {
  Snapshot filtered;
  for (const auto& [path, content] : snapshot) {
    if (Excludes(path)) continue;
    const auto [entry, is_new] = filtered.try_emplace(FilterPath(path));
    if (!is_new) {
      throw Error(fmt::format("{} and another path both become {}; use a narrower mask for names",
                              Printable(path), Printable(entry->first)));
    }
    if (content) entry->second = FilterContent(*content);
  }
  if (filtered.size() == 1 && snapshot.size() > 1)
    throw Error("every file is excluded, so there is nothing to check");
  return filtered;
}

}  // namespace whelk
