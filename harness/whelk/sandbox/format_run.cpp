#include <sstream>

#include <fmt/format.h>

#include <whelk/sandbox/artifact_snapshot.hpp>
#include <whelk/sandbox/format_run.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::string EndingOf(const RunResult& run) {
  const std::string elapsed = Seconds(run.elapsed);
  switch (run.ending) {
    case RunResult::Ending::kHung:
      return "hung forever after " + elapsed + ", in a stub with no timeout around it";
    case RunResult::Ending::kDeadline:
      return fmt::format("was killed {}, after {} of virtual time",
                         run.excess.empty() ? "at its real deadline" : "because it " + run.excess,
                         elapsed);
    default:
      return fmt::format("exited {} after {}", run.status, elapsed);
  }
}

std::string ListCalls(const RunResult& run) {
  std::ostringstream list;
  for (const Call& call : run.calls) {
    // A `timeout` that started another stub is shown as the time limit of that stub's call.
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

std::string DescribeEndlessRun(const RunResult& run) {
  if (run.ending == RunResult::Ending::kHung)
    return "it waits forever, because the call has no timeout";
  return "it does not stop" + (run.excess.empty() ? "" : ": it " + run.excess);
}

std::string ListArtifacts(const Artifacts& artifacts) {
  std::string list;
  for (const auto& [path, artifact] : artifacts) {
    if (artifact.kind == Artifact::Kind::kFile) {
      list += fmt::format("{}  ({}{})\n", path, Count(artifact.content.size(), "byte"),
                          artifact.staged ? ", staged" : "");
    } else if (artifact.kind == Artifact::Kind::kOther) {
      list += path + "  (not a regular file)\n";
    } else if (IsEmptyDirectory(artifacts, path)) {
      list += path + "/  (empty)\n";
    }
  }
  return list;
}

std::string FormatRun(const RunResult& run) {
  std::ostringstream out;
  out << Printable(run.command) << ' ' << EndingOf(run) << '\n';
  PrintSection(out, "calls", ListCalls(run), 60);
  PrintSection(out, "artifacts", ListArtifacts(run.artifacts), 60);
  PrintSection(out, "left in TMPDIR", ListArtifacts(run.temp_files), 10);
  PrintSection(out, "left running", Join(run.leftovers, "\n"), 10);
  PrintSection(out, "stdout", run.out, 10);
  PrintSection(out, "stderr", run.err, 20);
  if (run.elapsed > Duration::zero())
    out << "  (virtual time is a possible cause: file times and static programs stay real)\n";
  return out.str();
}

}  // namespace whelk
