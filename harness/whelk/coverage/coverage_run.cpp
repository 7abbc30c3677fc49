#include <algorithm>
#include <ranges>

#include <whelk/coverage/coverage_run.hpp>
#include <whelk/coverage/file_coverage.hpp>
#include <whelk/coverage/shell_files.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/shfmt.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr int kMostDiscardedRuns = 2;
constexpr std::size_t kInspectedBytes = std::size_t{1} << 16;

// The directory of bats-assert or its like, or of an installed package, that holds `file`.
fs::path ThirdPartyDirectory(const fs::path& file) {
  fs::path directory;
  for (const fs::path& name : file.parent_path()) {
    directory /= name;
    if (IsOneOf(name.native(),
                "bats-assert bats-core bats-detik bats-file bats-mock bats-support node_modules")) {
      return directory;
    }
  }
  return {};
}

}  // namespace

CoverageRun::CoverageRun(const fs::path& root, CoverageScope scope)
    : scope_(std::move(scope)), manifest_(ScanTree(root)), workspace_(manifest_, root.filename()) {
  ShfmtProgram("for coverage");
  for (const fs::path& file : ShellFilesInScope()) {
    always_measured_.insert(file);
    if (!considered_.insert(ContentOf(file)).second) continue;
    try {
      AddProbed(file);
    } catch (const Error& error) {
      omissions_.insert(Indent(error.what(), ""));
    }
  }
  // Most suites load helpers, and probing those from the start saves a run.
  for (const auto& [name, entry] : manifest_) {
    const fs::path file = fs::path(name).lexically_normal();
    if (entry.kind == TreeEntry::Kind::kCopy && file.extension() == ".bash" &&
        ThirdPartyDirectory(file).empty()) {
      AddCandidate(file);
    }
  }
}

fs::path CoverageRun::ContentOf(const fs::path& file) const {
  return fs::path(ContentName(manifest_, "./" + file.string())).lexically_normal();
}

std::string CoverageRun::SourceOf(const fs::path& file) const {
  return ReadFile(workspace_.root() / file);
}

bool CoverageRun::IsInScope(const fs::path& file) const {
  if (std::ranges::count(scope_.sources, file) > 0) return true;
  if (scope_.uses_other_runner && BelongsToOtherRunner(file)) return false;
  return std::ranges::any_of(scope_.sources, [&](const fs::path& source) {
    return source == "." || IsWithin(file, source);
  });
}

CoverageRun::Files CoverageRun::ShellFilesInScope() const {
  Files files;
  for (const fs::path& source : scope_.sources) {
    const fs::path path = source == "." ? root() : root() / source;
    for (const fs::path& found :
         fs::is_directory(path) ? FindShellFiles(path) : std::vector{path}) {
      const fs::path file = found.lexically_relative(root());
      const auto entry = manifest_.find("./" + ContentOf(file).string());
      const bool is_copied =
          entry != manifest_.end() && entry->second.kind == TreeEntry::Kind::kCopy;
      if (is_copied && IsInScope(file)) files.insert(file);
    }
  }
  return files;
}

// Throws an Error if the file cannot be parsed.
void CoverageRun::AddProbed(const fs::path& file) {
  for (const RefusedStatement& each : RefusedStatements(SourceOf(file), file)) {
    omissions_.insert(each.message + ", so the commands inside it are not measured\n");
  }
  probed_.insert(ContentOf(file));
}

// Makes `file` a candidate if it is new and may be shell code. The copy must have no probes.
bool CoverageRun::AddCandidate(const fs::path& file) {
  if (IsTestFile(file) || Contains('/' + file.string(), "/.git/") || considered_.contains(file) ||
      !IsInScope(file)) {
    return false;
  }
  const fs::path path = workspace_.root() / file;
  if (!IsShellFile(path) && !StartsLikeShell(ReadExcerpt(path, kInspectedBytes), functions_)) {
    return false;
  }
  considered_.insert(file);
  if (const fs::path library = ThirdPartyDirectory(file); !library.empty()) {
    omissions_.insert(Printable(library.string()) +
                      " is left out, because it is third-party code\n");
    return false;
  }
  try {
    AddProbed(file);
  } catch (const Error& error) {
    // No test can source a file that the shell cannot parse either.
    if (fs::is_regular_file(path) && fs::file_size(path) <= kLargestInput &&
        !SyntaxError(SourceOf(file), Dialect::kBash)) {
      omissions_.insert(Indent(error.what(), ""));
    }
    return false;
  }
  candidates_.insert(file);
  return true;
}

void CoverageRun::NoteOpenedFiles() {
  const TreeUse use = workspace_.TakeUse();
  const auto note = [&](const std::string& name) {
    const auto entry = manifest_.find(name);
    if (entry == manifest_.end() || entry->second.kind != TreeEntry::Kind::kCopy) return;
    opened_.insert(fs::path(name).lexically_normal());
  };
  std::ranges::for_each(std::views::keys(use.opened), note);
  if (use.unknown) std::ranges::for_each(std::views::keys(manifest_), note);
}

// Probes in a data file change what the tests do, so that run's counts cannot be trusted.
bool CoverageRun::DropCandidatesReadAsData(const Trace& trace) {
  Files unloaded;
  for (const auto& [file, probed] : sources_.files()) {
    if (candidates_.contains(file) && trace.HitsOf(probed.first_probe + Probes::kLoaded) == 0) {
      unloaded.insert(file);
    }
  }
  const auto is_data = [&](const fs::path& file) {
    return unloaded.contains(file) && opened_.contains(file);
  };
  if (std::erase_if(probed_, is_data) == 0) return false;
  // A test may fail at each of many data files in turn, and each would cost a run.
  if (++discarded_runs_ < kMostDiscardedRuns) return true;
  for (const fs::path& file : unloaded) {
    if (probed_.erase(file) == 0) continue;
    omissions_.insert(Printable(file.string()) +
                      " is left out, because whelk could not tell whether a test sources it\n");
  }
  return true;
}

bool CoverageRun::AddOpenedCandidates() {
  for (const fs::path& file : opened_) {
    if (IsTestFile(file) || probed_.contains(file)) functions_.merge(FunctionNames(SourceOf(file)));
  }
  bool added = false;
  for (const fs::path& file : opened_) added |= AddCandidate(file);
  // A new candidate may define the function that another file starts with.
  if (added) AddOpenedCandidates();
  return added;
}

std::vector<FileCoverage> CoverageRun::Measure(const std::function<void()>& run_tests) {
  // The loop ends, because each file is added at most once and dropped at most once.
  while (true) {
    sources_ = {};
    for (const fs::path& file : probed_) sources_.Add(file, SourceOf(file), std::nullopt);
    workspace_.Prepare(sources_.Render(workspace_.probe_directory()));
    opened_.clear();
    run_tests();
    NoteOpenedFiles();
    const Trace trace = sources_.TakeTrace(workspace_, {});
    workspace_.Prepare({});
    const bool dropped = DropCandidatesReadAsData(trace);
    if (!AddOpenedCandidates() && !dropped) return Report(trace);
  }
}

std::vector<FileCoverage> CoverageRun::Report(const Trace& trace) const {
  Files names = always_measured_;
  for (const auto& [file, probed] : sources_.files()) {
    const std::size_t loads = trace.HitsOf(probed.first_probe + Probes::kLoaded);
    // A program among the tests, such as a fake, is test code.
    const std::size_t ignored =
        IsAmongTestsOrDependencies(file) ? trace.HitsOf(probed.first_probe + Probes::kStarted) : 0;
    if (candidates_.contains(file) && loads > ignored) names.insert(file);
  }
  std::vector<FileCoverage> files;
  for (const fs::path& name : names) {
    const auto probed = sources_.files().find(ContentOf(name));
    if (probed != sources_.files().end()) files.push_back(CoverageOf(name, probed->second, trace));
  }
  return files;
}

std::string CoverageRun::omissions() const {
  return Join(std::vector(omissions_.begin(), omissions_.end()), "");
}

}  // namespace whelk
