#include <algorithm>
#include <ostream>
#include <sstream>

#include <fmt/core.h>

#include <whelk/sandbox/not_found.hpp>
#include <whelk/sandbox/run_result.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/glob.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::string EndingOf(const RunResult& run) {
  const std::string elapsed = Seconds(run.elapsed);
  switch (run.ending) {
    case RunResult::Ending::kHung:
      return "hung for ever after " + elapsed + ", in a stub with no timeout around it";
    case RunResult::Ending::kDeadline:
      return "was killed at its real deadline, after " + elapsed + " of virtual time";
    default:
      return fmt::format("exited {} after {}", run.status, elapsed);
  }
}

std::string ListCalls(const RunResult& run) {
  std::ostringstream list;
  for (const Call& call : run.calls) {
    // A `timeout` that started another stub shows as that call's bound.
    const Call* next = &call == &run.calls.back() ? nullptr : &call + 1;
    if (call.tool == "timeout" && next != nullptr && next->bound && next->time == call.time)
      continue;
    list << fmt::format("{:>7}  ", Seconds(call.time - run.started));
    PrintTo(call, &list);
    if (call.took > Duration::zero()) list << "  took " << Seconds(call.took);
    if (call.status.value_or(0) != 0) list << "  exit " << *call.status;
    list << '\n';
  }
  return list.str();
}

std::string ListArtifacts(const Artifacts& artifacts) {
  std::string list;
  for (const auto& [path, artifact] : artifacts) {
    if (artifact.kind == Artifact::Kind::kFile) {
      list += fmt::format("{}  ({}{})\n", path, Count(artifact.content.size(), "byte"),
                          artifact.staged ? ", staged" : "");
    } else if (artifact.kind == Artifact::Kind::kOther) {
      list += path + "  (not a plain file)\n";
    } else if (IsEmptyDirectory(artifacts, path)) {
      list += path + "/  (empty)\n";
    }
  }
  return list;
}

void PrintSection(std::ostream& out, std::string_view title, std::string_view text,
                  std::size_t most_lines) {
  if (text.empty()) return;
  constexpr std::size_t kWidest = 300;
  out << "  " << title << ":\n";
  for (const std::string& line : Lines(LastLines(text, most_lines))) {
    out << "    " << Printable(line.substr(0, kWidest)) << (line.size() > kWidest ? "...\n" : "\n");
  }
}

}  // namespace

bool IsEmptyDirectory(const Artifacts& artifacts, const std::string& path) {
  const auto entry = artifacts.find(path);
  if (entry == artifacts.end() || entry->second.kind != Artifact::Kind::kDirectory) return false;
  const auto inside = artifacts.lower_bound(path + '/');
  return inside == artifacts.end() || !inside->first.starts_with(path + '/');
}

Journal RunResult::CallsTo(std::string_view tool) const {
  Journal selected;
  std::ranges::copy_if(calls, std::back_inserter(selected),
                       [&](const Call& call) { return call.tool == tool; });
  return selected;
}

std::vector<std::string> RunResult::Files(std::string_view glob) const {
  std::vector<std::string> paths;
  for (const auto& [path, artifact] : artifacts) {
    if (artifact.kind == Artifact::Kind::kFile && GlobMatches(glob, path)) paths.push_back(path);
  }
  return paths;
}

const std::string& RunResult::File(std::string_view glob) const {
  const std::vector<std::string> paths = Files(glob);
  if (paths.size() != 1) {
    throw Error(fmt::format("{} should match one file, but matches {}. The run left:\n{}", glob,
                            paths.size(), Indent(ListArtifacts(artifacts), "    ")));
  }
  return artifacts.at(paths.front()).content;
}

void PrintTo(const RunResult& run, std::ostream* out) {
  *out << Printable(run.command) << ' ' << EndingOf(run) << '\n';
  PrintSection(*out, "calls", ListCalls(run), 60);
  PrintSection(*out, "artifacts", ListArtifacts(run.artifacts), 60);
  PrintSection(*out, "left in TMPDIR", ListArtifacts(run.temp_files), 10);
  PrintSection(*out, "left running", Join(run.leftovers, "\n"), 10);
  PrintSection(*out, "stdout", run.out, 10);
  PrintSection(*out, "stderr", run.err, 20);
  if (const auto missing = NotFound(run); !missing.empty()) {
    *out << "  Not on the sandbox's PATH: " << Printable(Join(missing, ", "))
         << ". A Stub, or box.Allow(TOOL), puts a tool there.\n";
  }
  *out << Indent(NoexecHint(), "  ");
  if (run.kept_in.empty()) {
    *out << "  Set WHELK_KEEP=1 to keep the sandbox.\n";
  } else {
    *out << "  The sandbox is kept in " << run.kept_in.string() << '\n';
  }
}

}  // namespace whelk
