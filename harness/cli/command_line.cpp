#include "command_line.hpp"

#include <sstream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

#include "mutate.hpp"
#include "run.hpp"

namespace whelk {
namespace {

// An empty value is usually a variable that was not set.
std::string RefuseEmpty(const std::string& value) { return value.empty() ? "is empty" : ""; }

std::string RefuseAllButCount(const std::string& value) {
  const bool count = !value.starts_with('0') && ParseNumber<std::size_t>(value);
  return count ? "" : "needs a whole number from 1 up, not `" + value + "`";
}

// An option that takes one word each time it is given.
template <typename Value>
CLI::Option* AddOption(CLI::App& app, const char* flag, const char* word, Value& value,
                       const char* help) {
  return app.add_option(flag, value, help)
      ->type_name(word)
      ->allow_extra_args(false)
      ->check(RefuseEmpty);
}

void DeclareMutate(CLI::App& app, MutateOptions& options) {
  AddOption(app, "--mutants", "FILE", options.mutants_files, "A mutants file; may be repeated");
  AddOption(app, "--only", "NAME", options.only, "Try only this mutant; may be repeated");
  AddOption(app, "-j", "N", options.jobs, "Tests to run at once; by default, one a processor")
      ->check(RefuseAllButCount);
  app.add_flag("--virtual-time", options.virtual_time, "Run .bats tests on the virtual clock");
  app.add_flag("--list", options.list, "Print the mutants' names, and run nothing");
  AddOption(app, "--json", "FILE", options.json, "Write a report in Stryker's schema");
  AddOption(app, "--junit", "FILE", options.junit, "Write a JUnit XML report");
  app.add_option("TEST", options.tests, "A .bats file, a folder of them, or a GoogleTest program")
      ->type_name("")
      ->check(RefuseEmpty);
  app.footer(
      "The nearest whelk.toml supplies the mutants files and tests that are not given.\n"
      "Exit status: 0 all killed, 1 some not, 2 bad usage or input, 3 tests fail unmutated.");
}

}  // namespace

ExitCode Dispatch(int argc, const char* const* argv, Console& console) {
  // `run` has bats's flags, and bats's way of reading them.
  const std::vector<std::string> words(argv, argv + argc);
  if (!words.empty() && std::filesystem::path(words[0]).filename() == "bats") {
    return RunBats(std::span(words).subspan(1), /*as_bats=*/true, console);
  }
  if (words.size() > 1 && words[1] == "run") {
    return RunBats(std::span(words).subspan(2), /*as_bats=*/false, console);
  }

  CLI::App app("Tests shell code, and proves that the tests notice a broken guard.", "whelk");
  app.set_version_flag("--version", "whelk " WHELK_VERSION);
  app.require_subcommand(0, 1);

  app.add_subcommand("run", "Run .bats files");
  MutateOptions mutate_options;
  CLI::App* mutate = app.add_subcommand("mutate", "Break the code, and check that tests fail");
  DeclareMutate(*mutate, mutate_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    console.Print(text.str());
    return ExitCode::kSuccess;
  } catch (const CLI::ParseError& error) {
    const auto given = app.get_subcommands();
    const std::string command = given.empty() ? "whelk" : "whelk " + given.front()->get_name();
    throw Error(std::string(error.what()) + "; see `" + command + " --help`");
  }
  if (mutate->parsed()) return Mutate(mutate_options, console);
  throw Error("a subcommand is needed; see `whelk --help`");
}

}  // namespace whelk
