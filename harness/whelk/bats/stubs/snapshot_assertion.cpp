#include <array>

#include <whelk/bats/history/read_recorder.hpp>
#include <whelk/bats/stubs/snapshot_assertion.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

constexpr std::array<gnu::Option, 3> kSnapshotOptions{{
    {"mask", '\0', gnu::Option::kRequired},
    {"mask-name", '\0', gnu::Option::kRequired},
    {"exclude", '\0', gnu::Option::kRequired},
}};

std::vector<std::string> ValuesOf(const gnu::CommandLine& line, std::string_view option) {
  std::vector<std::string> values;
  for (const auto& [name, value] : line.options) {
    if (name == option) values.push_back(value);
  }
  return values;
}

// whelk opens the path, so it would get its own descriptor rather than that of the shell.
fs::path OperandPath(const Call& request, const std::string& operand) {
  for (const char* descriptors : {"/dev/std", "/dev/fd/", "/proc/self/"}) {
    if (operand.starts_with(descriptors))
      throw Error(operand + " cannot be compared; save its content in a file first");
  }
  return request.directory / operand;
}

// The recorder watches only the directories that Git knew of when the run started.
void RecordReads(ReadRecorder& recorder, const fs::path& golden) {
  std::set<std::string> reads{fs::canonical(golden)};
  if (fs::is_directory(golden)) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::canonical(golden)))
      reads.insert(entry.path());
  }
  recorder.Add(reads);
}

}  // namespace

void AssertSnapshot(Session& session, const Call& request, std::span<const std::string> args) {
  const gnu::CommandLine line = gnu::Parse(args, kSnapshotOptions, gnu::Order::kMixed);
  if (line.error) throw Error(*line.error);
  if (line.operands.size() != 2 || line.operands[0].empty() || line.operands[1].empty())
    throw Error("give the path to check, and then the path of its stored copy");
  const fs::path path = OperandPath(request, line.operands[0]);
  const fs::path golden = OperandPath(request, line.operands[1]);
  const fs::path real_path = fs::weakly_canonical(path);
  const fs::path real_golden = fs::weakly_canonical(golden);
  if (IsWithin(real_path, real_golden) || IsWithin(real_golden, real_path))
    throw Error("the path and its stored copy must be separate, but one contains the other");

  const fs::path start = session.options().origin.directory;
  const fs::path tests =
      fs::path(Lookup(request.environment, "BATS_TEST_FILENAME", (start / "test").native()))
          .parent_path();
  const fs::path project = FindProject(tests).value_or(start);
  SnapshotFilter filter(ValuesOf(line, "mask"), ValuesOf(line, "mask-name"),
                        ValuesOf(line, "exclude"));
  for (const std::string name :
       {"BATS_TEST_TMPDIR", "BATS_FILE_TMPDIR", "BATS_SUITE_TMPDIR", "BATS_RUN_TMPDIR"})
    filter.AddAlias(Lookup(request.environment, name), '$' + name);
  filter.AddAlias(project, "$PROJECT");

  const auto failure = session.snapshots().Check(
      {.name = line.operands[0],
       .actual = ReadSnapshot(path),
       .golden = golden,
       .project_directories = {project, tests, FindGitRoot(tests).value_or(project)},
       .temporary_directory = session.directory()},
      filter);
  if (failure) throw Error(*failure);
  if (ReadRecorder* recorder = session.options().read_recorder) RecordReads(*recorder, golden);
}

}  // namespace whelk::bats
