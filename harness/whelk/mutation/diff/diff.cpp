#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include <whelk/mutation/diff/diff.hpp>
#include <whelk/mutation/diff/patch.hpp>
#include <whelk/project/work_tree.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// A file to which a patch may refer.
struct PatchedFile {
  // The path is absolute and free of symlinks.
  fs::path path{};
  bool exists = false;
  // Each line includes its line end.
  std::vector<std::string> lines{};
};

PatchedFile ReadPatchedFile(const fs::path& path) {
  std::error_code unreadable;
  PatchedFile file{fs::weakly_canonical(path, unreadable), fs::is_regular_file(path, unreadable)};
  if (!file.exists) return file;
  file.lines = Split(ReadFile(path), '\n');
  for (std::size_t index = 0; index + 1 < file.lines.size(); ++index) file.lines[index] += '\n';
  if (file.lines.back().empty()) file.lines.pop_back();
  return file;
}

// Git may convert line ends, and removing a diff's colours also removes those in the file.
std::string Comparable(std::string_view line) {
  return ReplaceAll(WithoutColours(line), "\r\n", "\n");
}

struct Mismatch {
  std::size_t diff_line = 0;
  std::size_t file_line = 0;
};

std::optional<Mismatch> FirstMismatch(const Patch& patch, Side side, const PatchedFile& file) {
  for (const Hunk& hunk : patch.hunks) {
    std::size_t at = hunk.Start(side);
    for (const HunkLine& line : hunk.lines) {
      if (at > file.lines.size()) return Mismatch{line.number, at};
      if (!line.IsOn(side)) continue;
      if (at == file.lines.size() || Comparable(file.lines[at]) != Comparable(line.text)) {
        return Mismatch{line.number, at + 1};
      }
      ++at;
    }
  }
  return std::nullopt;
}

// Returns the directories to which the patch's names may be relative, with the most likely first.
std::vector<fs::path> PatchBases(const Patch& patch, const fs::path& root) {
  std::vector<fs::path> bases{root, fs::current_path()};
  if (const auto top = FindGitRoot(root))
    bases.insert(patch.from_git ? bases.begin() : bases.end(), *top);
  // A tree that was copied without its repository is still below the same parent directories.
  for (fs::path directory = root;; directory = directory.parent_path()) {
    if (IsWithin(directory / patch.names.front(), root)) bases.push_back(directory);
    if (!directory.has_relative_path()) return bases;
  }
}

// Returns the most likely file that matches one of `sides`, else the most likely file that exists,
// else the most likely name. Of the two files that diff(1) compared, one in the project is
// preferred.
PatchedFile FindPatchedFile(const Patch& patch, const fs::path& root,
                            std::initializer_list<Side> sides) {
  std::optional<PatchedFile> best;
  int best_rank = -1;
  for (const std::string& name : patch.names) {
    for (const fs::path& base : PatchBases(patch, root)) {
      PatchedFile file = ReadPatchedFile(base / name);
      const auto holds = [&](Side side) { return !FirstMismatch(patch, side, file); };
      const int rank = !file.exists ? 0
                                    : 1 + (std::ranges::any_of(sides, holds) ? 1 : 0) +
                                          (!patch.from_git && IsWithin(file.path, root) ? 2 : 0);
      if (rank <= best_rank) continue;
      best = std::move(file);
      best_rank = rank;
    }
  }
  return std::move(best).value_or(PatchedFile{});
}

Error NoSuchFile(const Patch& patch, const fs::path& root) {
  return Error(fmt::format(
      "{}: there is no file {} in {}; make the diff in that directory, from the files as "
      "they are now",
      patch.origin, Printable(patch.names.front()), root.string()));
}

Error Outdated(const std::string& diff_name, const Mismatch& mismatch, const fs::path& file) {
  return Error(
      fmt::format("{}:{}: the diff does not match line {} of {}; make the diff again from the "
                  "files as they are now, as `git diff BASE` does",
                  diff_name, mismatch.diff_line, mismatch.file_line, Printable(file.string())));
}

// Git LFS shows a pointer in place of the file.
bool IsLfsPointer(const Patch& patch) {
  return std::ranges::any_of(patch.hunks.front().lines, [](const HunkLine& line) {
    return line.text.starts_with("oid sha256:");
  });
}

void AddChangedLines(const Hunk& hunk, std::size_t file_lines, std::set<std::size_t>& changed) {
  std::size_t before = hunk.new_start;
  for (auto line = hunk.lines.begin(); line != hunk.lines.end(); ++line) {
    if (line->IsOn(Side::kNew)) ++before;
    if (line->sign == '+') changed.insert(before);
    const auto next = std::next(line);
    if (line->sign != '-' || (next != hunk.lines.end() && next->sign != ' ')) continue;
    if (before > 0) changed.insert(before);
    if (before < file_lines) changed.insert(before + 1);
  }
}

// Returns the side of `patch` that `file` matches. If both sides match, the longer side is chosen,
// because more of its lines were compared.
std::optional<Side> SideOnDisk(const Patch& patch, const PatchedFile& file) {
  const bool holds_new = !FirstMismatch(patch, Side::kNew, file);
  if (FirstMismatch(patch, Side::kOld, file)) {
    return holds_new ? std::optional(Side::kNew) : std::nullopt;
  }
  std::ptrdiff_t growth = 0;
  for (const Hunk& hunk : patch.hunks) {
    growth += std::ranges::count(hunk.lines, '+', &HunkLine::sign) -
              std::ranges::count(hunk.lines, '-', &HunkLine::sign);
  }
  return holds_new && growth >= 0 ? Side::kNew : Side::kOld;
}

// Returns the text on the other side of `patch`, given a file that matches `side`.
std::string OtherSide(const Patch& patch, Side side, const PatchedFile& file) {
  const auto is_crlf = [](const std::string& line) { return line.ends_with("\r\n"); };
  const bool converted =
      std::ranges::any_of(file.lines, is_crlf) &&
      std::ranges::none_of(patch.hunks,
                           [&](const Hunk& hunk) {
                             return std::ranges::any_of(hunk.lines, is_crlf, &HunkLine::text);
                           }) &&
      is_crlf(file.lines[std::min(patch.hunks.front().Start(side), file.lines.size() - 1)]);
  std::string text;
  std::size_t at = 0;
  for (const Hunk& hunk : patch.hunks) {
    while (at < hunk.Start(side)) text += file.lines.at(at++);
    for (const HunkLine& line : hunk.lines) {
      if (!line.IsOn(side)) {
        text += converted ? ReplaceAll(line.text, "\n", "\r\n") : line.text;
        continue;
      }
      if (line.sign == ' ') text += file.lines.at(at);
      ++at;
    }
  }
  while (at < file.lines.size()) text += file.lines[at++];
  return text;
}

bool IsConfigurationFile(const fs::path& path, std::span<const fs::path> mutants_files) {
  return path.string().ends_with(".mutants.toml") || path.filename() == kProjectFile ||
         std::ranges::any_of(mutants_files, [&](const fs::path& other) {
           std::error_code missing;
           return fs::equivalent(path, other, missing);
         });
}

}  // namespace

std::map<fs::path, std::set<std::size_t>> ChangedLines(std::string_view diff,
                                                       const std::string& diff_name,
                                                       const fs::path& root) {
  std::map<fs::path, std::set<std::size_t>> changed;
  for (const Patch& patch : ReadPatches(diff, diff_name)) {
    if (patch.deletes || IsLfsPointer(patch)) continue;
    const PatchedFile file = FindPatchedFile(patch, root, {Side::kNew});
    if (!IsWithin(file.path, root)) continue;
    const fs::path name = file.path.lexically_relative(root);
    if (const auto mismatch = FirstMismatch(patch, Side::kNew, file)) {
      throw file.exists ? Outdated(diff_name, *mismatch, name) : NoSuchFile(patch, root);
    }
    if (!file.exists) continue;  // `diff -N` shows a deleted file as an empty one.
    for (const Hunk& hunk : patch.hunks) AddChangedLines(hunk, file.lines.size(), changed[name]);
  }
  return changed;
}

SourceEdit ReadSourceEdit(std::string_view diff, const std::string& diff_name, const fs::path& root,
                          std::span<const fs::path> mutants_files) {
  std::vector<std::pair<Patch, PatchedFile>> sources;
  std::vector<std::string> names;
  for (Patch& patch : ReadPatches(diff, diff_name)) {
    PatchedFile file = FindPatchedFile(patch, root, {Side::kNew, Side::kOld});
    if (IsConfigurationFile(file.path, mutants_files)) continue;
    names.push_back(Printable(file.path.lexically_proximate(fs::current_path()).string()));
    sources.emplace_back(std::move(patch), std::move(file));
  }
  if (sources.empty()) {
    throw Error(diff_name + ": the diff changes no line of a source file; break one and save it, " +
                "and if you staged the break, use `git diff HEAD`");
  }
  if (sources.size() > 1) {
    throw Error(fmt::format(
        "{}: the diff changes {} files ({}), but a mutant changes only one; "
        "choose one, as in `git diff -- {}`",
        sources[1].first.origin, names.size(), Join(names, ", "), ShellQuote(names.front())));
  }
  const auto& [patch, file] = sources.front();
  if (patch.creates || patch.deletes) {
    throw Error(
        fmt::format("{}: the diff {} {}, but a mutant only changes lines; commit the correct "
                    "file, and then break it",
                    patch.origin, patch.creates ? "creates" : "deletes", names.front()));
  }
  if (!file.exists) throw NoSuchFile(patch, root);
  if (!IsWithin(file.path, root)) {
    throw Error(fmt::format(
        "{}: {} is outside the project, {}; run whelk in the project that contains the file",
        patch.origin, names.front(), root.string()));
  }
  const fs::path name = file.path.lexically_relative(root);
  const std::optional<Side> side = SideOnDisk(patch, file);
  if (!side) {
    throw Outdated(diff_name, FirstMismatch(patch, Side::kNew, file).value_or(Mismatch{}), name);
  }
  SourceEdit source_edit{name, Join(file.lines, ""), OtherSide(patch, *side, file),
                         side == Side::kNew};
  if (source_edit.on_disk) std::swap(source_edit.source, source_edit.broken);
  return source_edit;
}

}  // namespace whelk
