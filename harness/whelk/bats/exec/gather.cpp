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

void RejectDuplicates(const SelectedFile& selected) {
  std::set<std::string_view> seen;
  std::vector<std::string> repeated;
  for (const std::string& name : selected.names) {
    if (!seen.insert(name).second) repeated.push_back(name);
  }
  if (repeated.empty()) return;
  throw Error(fmt::format("ERROR: Duplicate test name(s) in file \"{}\": {}",
                          selected.file->path().string(), Join(repeated, " ")));
}

}  // namespace

Environment PrepareSource(const SelectedFile& selected, const std::filesystem::path& stem,
                          const std::string& code) {
  constexpr std::size_t kLongestName = 200;  // A file name is limited to 255 bytes.
  const std::string name = selected.file->path().filename().native().substr(0, kLongestName);
  const std::string source = fmt::format("{}-{}.src", stem.string(), name);
  WriteFile(source, code);
  return {{"BATS_TEST_FILENAME", selected.file->path()},
          {"BATS_TEST_FILE_NUMBER", std::to_string(selected.number)},
          {"BATS_TEST_SOURCE", source},
          {"BATS_OUT", stem.string() + ".out"}};
}

SelectedFile Gather(Session& session, const std::filesystem::path& path, std::size_t number) {
  SelectedFile selected{std::make_shared<TestFile>(path, ReadFile(path, kLargestFile)), number};
  selected.failure = selected.file->errors();
  if (!selected.failure.empty()) return selected;

  std::vector<std::string> runtime_errors;
  const std::filesystem::path stem = session.directory() / fmt::format("gather-{}", number);
  ShellProcess process(
      session, session.origin(),
      {.script = "bats-gather-tests",
       .variables = PrepareSource(selected, stem, selected.file->RenderAll()),
       .on_line = [&](std::string line) { runtime_errors.push_back(std::move(line)); }});
  process.RunToEnd();
  if (!process.runtime_state().passed()) {
    selected.failure =
        InterpretShell(process, session.options(), selected.file.get(), nullptr).report.details;
    selected.failure.insert(selected.failure.end(), runtime_errors.begin(), runtime_errors.end());
    if (selected.failure.empty())
      selected.failure.push_back(path.string() + ": its top-level code failed");
    return selected;
  }
  for (const Test& declared : process.runtime_state().declared) {
    selected.tests.push_back(declared.block ? selected.file->blocks().at(*declared.block)
                                            : declared);
    selected.names.push_back(selected.tests.back().name);
  }
  RejectDuplicates(selected);
  return selected;
}

}  // namespace whelk::bats
