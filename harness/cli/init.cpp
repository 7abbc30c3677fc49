// The `whelk init` subcommand, which writes a project's first whelk.toml.
#include <fmt/format.h>

#include <whelk/mutation/authoring/project_layout.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

#include "subcommand.hpp"

namespace whelk {
namespace fs = std::filesystem;
namespace {

ExitCode Init(Console& console) {
  if (fs::exists(fs::symlink_status(kProjectFile))) {
    throw Error("whelk.toml exists, and was left as it is; to start again, remove it first");
  }
  const ProjectLayout layout = ProjectLayout::Find(fs::current_path());
  if (layout.bats_files == 0 && layout.test_commands.empty()) {
    throw Error(
        "there are no .bats, ShellSpec, shUnit2 or bashunit tests below this directory, so nothing "
        "was written; change to your project's root, or write a first test in test/NAME.bats");
  }
  ReplaceFile(kProjectFile, layout.ToSettings());

  std::string report = fmt::format("Wrote whelk.toml for {}", Count(layout.source_files, "source"));
  if (layout.bats_files > 0) report += " and " + Count(layout.bats_files, ".bats file");
  if (!layout.test_commands.empty())
    report += " and " + Count(layout.test_commands.size(), "test command");
  report += ".\n";
  if (layout.sources.empty()) report += "List the code that the tests run under `generate`.\n";
  if (const auto outer = FindProject(fs::current_path().parent_path());
      outer && *outer != fs::current_path()) {
    report += fmt::format(
        "In this directory, it hides {}. If you meant to use that file, remove the new one.\n",
        (*outer / kProjectFile).string());
  }
  report += "\nRemove from it any test that needs a real service, and then run:\n";
  if (layout.bats_files > 0) report += "  whelk run      # run the tests\n";
  console.PrintProse(report + "  whelk mutate   # find the guards that no test checks\n");
  return ExitCode::kSuccess;
}

}  // namespace

Action DeclareInit(CLI::App& app) {
  app.footer(
      "Run it in your project's root. It executes nothing, and never overwrites a file.\n"
      "Exit status: 0 written, 2 whelk.toml exists or there are no tests.");
  return Init;
}

}  // namespace whelk
