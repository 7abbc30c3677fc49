#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include <whelk/config/toml_table.hpp>
#include <whelk/mutation/authoring/mutant_entry.hpp>
#include <whelk/mutation/authoring/mutants_file_writer.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/glob.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

bool IsAmong(const fs::path& file, const std::vector<fs::path>& files) {
  return std::ranges::any_of(files, [&](const fs::path& other) {
    std::error_code missing;
    return fs::equivalent(file, other, missing);
  });
}

// Returns the nearest existing directory above `file`. That directory must be writable.
fs::path NearestDirectory(const fs::path& file) {
  fs::path directory = fs::weakly_canonical(fs::absolute(file)).parent_path();
  while (!fs::exists(directory)) directory = directory.parent_path();
  return directory;
}

// Appends an empty line and `entry` to `text`, using the line ends of `text`.
std::string WithEntry(const std::string& text, const std::string& entry) {
  const std::string plain = ReplaceAll(WithoutBom(text), "\r\n", "\n");
  std::string gap;
  while (!plain.empty() && !(plain + gap).ends_with("\n\n")) gap += '\n';
  return text + ReplaceAll(gap + entry, "\n", Contains(text, "\r\n") ? "\r\n" : "\n");
}

}  // namespace

MutantsFileWriter::MutantsFileWriter(Project project, fs::path wanted)
    : project_(std::move(project)), wanted_(std::move(wanted)) {}

std::vector<fs::path> MutantsFileWriter::Matches(const std::vector<std::string>& globs) const {
  std::vector<fs::path> files;
  for (const std::string& glob : globs) {
    try {
      for (const fs::path& file : project_.Expand({{glob}}, "")) {
        if (!IsAmong(file, files)) files.push_back(file);
      }
    } catch (const Error&) {
      continue;  // Nothing matches before the first mutant is added.
    }
  }
  return files;
}

std::vector<fs::path> MutantsFileWriter::Files() const {
  const std::vector<std::string>& globs = project_.mutants.globs;
  std::vector<fs::path> files = Matches(globs);
  if (globs.empty() && wanted_.empty()) files = Matches({"*.mutants.toml"});
  if (fs::exists(wanted_) && !IsAmong(wanted_, files)) files.push_back(wanted_);
  return files;
}

bool MutantsFileWriter::IsDefault(const fs::path& file) const {
  return IsAmong(file, Matches(project_.mutants.globs));
}

std::vector<NamedMutant> MutantsFileWriter::MutantsOf(const fs::path& file) const {
  if (!fs::is_regular_file(file)) {
    throw Error(file.string() + " is not a file; give the name of a new or existing mutants file");
  }
  const TomlTable document = TomlTable::Read(file);
  document.AllowOnly({"mutant"});
  if (document.Tables("mutant").empty()) return {};
  return ReadMutants({&file, 1}, project_.root);
}

fs::path MutantsFileWriter::FileFor(const fs::path& source) const {
  if (!wanted_.empty()) return wanted_;
  const std::vector<fs::path> files = Files();
  const auto mutants_of_source = [&](const fs::path& file) {
    return std::ranges::count(MutantsOf(file), source, &NamedMutant::file);
  };
  const auto best = std::ranges::max_element(files, {}, mutants_of_source);
  if (best != files.end() && (files.size() == 1 || mutants_of_source(*best) > 0)) return *best;

  // Choose a name that one of the patterns in whelk.toml matches, if there is such a name.
  const std::string stem = source.stem().string();
  fs::path name = stem + ".mutants.toml";
  for (const std::string& glob : project_.mutants.globs) {
    const std::string fitted = ReplaceAll(ReplaceAll(glob, "**/", ""), "*", stem);
    if (fitted.find_first_of("?[") != std::string::npos || !GlobMatches(glob, fitted)) continue;
    if (fitted == glob && fs::exists(project_.root / glob)) continue;
    name = fitted;
    break;
  }
  return (project_.root / name).lexically_proximate(fs::current_path());
}

std::string MutantsFileWriter::Extended(const NamedMutant& mutant, const fs::path& file) const {
  for (const fs::path& each : Files()) {
    for (const NamedMutant& other : MutantsOf(each)) {
      if (other.name != mutant.name) continue;
      throw Error(fmt::format("{}: there is already a mutant called `{}`; choose another name",
                              other.origin, mutant.name));
    }
  }
  const bool exists = fs::exists(file);
  if (exists) MutantsOf(file);
  if ((exists && ::access(file.c_str(), W_OK) != 0) ||
      ::access((NearestDirectory(file) / "").c_str(), W_OK) != 0) {
    throw SystemError("cannot write " + file.string());
  }
  std::string text = WithEntry(exists ? ReadFile(file) : "", FormatEntry(mutant));

  // Some valid files cannot be extended, such as one that says `mutant = [...]`.
  const TempDir scratch;
  const fs::path draft = scratch.path() / "draft";
  WriteFile(draft, text);
  try {
    MutantsOf(draft);
  } catch (const Error& error) {
    throw Error(
        fmt::format("cannot add a [[mutant]] table to {}, because the file would then be invalid:\n"
                    "  {}\nGive another file with --to",
                    file.string(), ReplaceAll(error.what(), draft.string(), file.string())));
  }
  return text;
}

void MutantsFileWriter::Check(const NamedMutant& mutant, const fs::path& file) const {
  Extended(mutant, file);
}

void MutantsFileWriter::Add(const NamedMutant& mutant, const fs::path& file) const {
  // The lock keeps two concurrent `whelk add` commands from losing an entry, on file systems that
  // support locks.
  const Fd directory = OpenFile(NearestDirectory(file), O_RDONLY | O_DIRECTORY);
  ::flock(directory.get(), LOCK_EX);
  ReplaceFile(file, Extended(mutant, file));
}

}  // namespace whelk
