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

void FindTests(Session& session, SelectedFile& selected) {
  std::vector<std::string> runtime_errors;
  const std::filesystem::path stem =
      session.directory() / fmt::format("gather-{}", selected.Stem());
  ShellProcess process(
      session, session.origin(),
      {.script = "bats-gather-tests",
       .variables = PrepareSource(
           selected, stem, selected.file->RenderAll(session.TranslationFor(*selected.shell))),
       .shell = selected.shell,
       .file = selected.file,
       .on_line = [&](std::string line) { runtime_errors.push_back(std::move(line)); }});
  process.RunToEnd();
  if (!process.runtime_state().passed()) {
    selected.failure =
        InterpretShell(process, session.options(), selected.file.get(), nullptr).report.details;
    selected.failure.insert(selected.failure.end(), runtime_errors.begin(), runtime_errors.end());
    if (selected.failure.empty())
      selected.failure.push_back(selected.file->path().string() + ": its top-level code failed");
    return;
  }
  for (const Test& declared : process.runtime_state().declared) {
    selected.tests.push_back(declared.block ? selected.file->blocks().at(*declared.block)
                                            : declared);
    selected.names.push_back(selected.tests.back().name);
  }
  RejectDuplicates(selected);
}

}  // namespace

std::vector<SelectedFile> ReadTestFile(Session& session, const std::filesystem::path& path,
                                       std::size_t number) {
  const auto file = std::make_shared<const TestFile>(path, ReadFile(path, kLargestFile));
  const std::vector<const ShellInfo*> shells = session.ShellsFor(*file);
  const Options& options = session.options();
  const std::set<std::string> chosen(options.shells.begin(), options.shells.end());
  std::vector<SelectedFile> entries;
  for (const ShellInfo* shell : shells) {
    SelectedFile entry{.file = file, .number = number, .failure = file->errors(), .shell = shell};
    if (shells.size() > 1 || chosen.size() > 1)
      entry.title_suffix = fmt::format(" [{}]", shell->name);
    if (shell->dialect == Dialect::kPosix && !options.prelude.empty())
      entry.variables["BATS__PRELUDE_SOURCE"] =
          session.translated_files().Translate(options.prelude);
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<SelectedFile> Gather(Session& session, const std::filesystem::path& path,
                                 std::size_t number) {
  std::vector<SelectedFile> gathered;
  for (SelectedFile& entry : ReadTestFile(session, path, number)) {
    if (entry.failure.empty()) FindTests(session, entry);
    if (!gathered.emplace_back(std::move(entry)).failure.empty()) break;
  }
  return gathered;
}

}  // namespace whelk::bats
