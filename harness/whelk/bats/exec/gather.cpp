#include <set>

#include <fmt/format.h>

#include <whelk/bats/exec/gather.hpp>
#include <whelk/bats/exec/shell_result.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr std::size_t kLargestFile = std::size_t{64} << 20;

void RefuseDuplicates(const SelectedFile& part) {
  std::set<std::string_view> seen;
  std::vector<std::string> repeated;
  for (const std::string& name : part.names) {
    if (!seen.insert(name).second) repeated.push_back(name);
  }
  if (repeated.empty()) return;
  throw Error(fmt::format("ERROR: Duplicate test name(s) in file \"{}\": {}",
                          part.file->path().string(), Join(repeated, " ")));
}

}  // namespace

Environment PrepareSource(const SelectedFile& part, const std::filesystem::path& stem,
                          const std::string& code) {
  constexpr std::size_t kLongestName = 200;  // A file's name has 255 bytes.
  const std::string name = part.file->path().filename().native().substr(0, kLongestName);
  const std::string source = fmt::format("{}-{}.src", stem.string(), name);
  WriteFile(source, code);
  return {{"BATS_TEST_FILENAME", part.file->path()},
          {"BATS_TEST_FILE_NUMBER", std::to_string(part.number)},
          {"BATS_TEST_SOURCE", source},
          {"BATS_OUT", stem.string() + ".out"}};
}

SelectedFile Gather(Session& session, const std::filesystem::path& path, std::size_t number) {
  SelectedFile part{std::make_shared<TestFile>(path, ReadFile(path, kLargestFile)), number};
  part.failure = part.file->errors();
  if (!part.failure.empty()) return part;

  std::vector<std::string> runtime_errors;
  const std::filesystem::path stem = session.folder() / fmt::format("gather-{}", number);
  ShellProcess process(
      session, session.origin(),
      {.script = "bats-gather-tests",
       .variables = PrepareSource(part, stem, part.file->RenderAll()),
       .on_line = [&](std::string line) { runtime_errors.push_back(std::move(line)); }});
  process.RunToEnd();
  if (!process.runtime_state().passed()) {
    part.failure =
        InterpretShell(process, session.options(), part.file.get(), nullptr).report.details;
    part.failure.insert(part.failure.end(), runtime_errors.begin(), runtime_errors.end());
    if (part.failure.empty()) part.failure.push_back(path.string() + ": its top-level code failed");
    return part;
  }
  for (const Test& declared : process.runtime_state().declared) {
    part.tests.push_back(declared.block ? part.file->blocks().at(*declared.block) : declared);
    part.names.push_back(part.tests.back().name);
  }
  RefuseDuplicates(part);
  return part;
}

}  // namespace whelk::bats
