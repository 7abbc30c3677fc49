#include "command_line.hpp"

#include <map>
#include <span>
#include <sstream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <whelk/bats/worker.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

#include "cluster_model.hpp"
#include "run/run.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace {

// Returns a suggestion if `word` is close to a subcommand, or to a flag of the given subcommand.
std::optional<std::string> CorrectionOf(const std::string& word, CLI::App& app) {
  std::vector<std::string> names;
  if (app.get_subcommands().empty()) {
    for (const CLI::App* subcommand : app.get_subcommands({}))
      names.push_back(subcommand->get_name());
  } else if (word.starts_with("--")) {
    for (const CLI::Option* option : app.get_subcommands().front()->get_options())
      names.push_back(option->get_name());
  }
  return Nearest(word.substr(0, word.find('=')), names);
}

// CLI11's own message would end at the null byte of Parse, and some versions list the words
// backwards.
std::string DescribeUnexpectedWords(CLI::App& app) {
  std::string message = "not expected:";
  for (std::string word : app.remaining(/*recurse=*/true)) {
    std::erase(word, '\0');
    if (word == "--") continue;
    // The other words were probably rejected only because of this one.
    if (const auto correction = CorrectionOf(word, app))
      return fmt::format("not expected: {} (did you mean `{}`?)", word, *correction);
    message += ' ' + word;
  }
  return message;
}

// CLI11 treats a word in brackets as a list, and would split `[ -s a,b ]`. To prevent that, such a
// word gets a null byte at its end, which no real argument can have.
void Parse(CLI::App& app, std::span<const std::string> args) {
  for (CLI::App* subcommand : app.get_subcommands({})) {
    for (CLI::Option* option : subcommand->get_options()) {
      option->transform([](std::string word) {
        if (word.ends_with('\0')) word.pop_back();
        return word;
      });
    }
  }
  std::vector<std::string> reversed(args.rbegin(), args.rend());
  for (std::string& word : reversed) {
    if (word.ends_with(']')) word += '\0';
  }
  try {
    app.parse(reversed);
  } catch (const CLI::ExtrasError&) {
    throw CLI::ExtrasError(DescribeUnexpectedWords(app), CLI::ExitCodes::ExtrasError);
  }
}

}  // namespace

ExitCode Dispatch(int argc, const char* const* argv, Console& console) {
  // `run` has the flags of bats, and parses them as bats does.
  const std::vector<std::string> words(argv, argv + argc);
  if (!words.empty() && std::filesystem::path(words[0]).filename() == "bats") {
    return RunBats(std::span(words).subspan(1), /*as_bats=*/true, console);
  }
  if (!words.empty() && std::filesystem::path(words[0]).filename() == bats::kWorker) {
    console.Print(bats::Work(std::span(words).subspan(1), MakeClusterModel));
    return ExitCode::kSuccess;
  }
  if (words.size() > 1 && words[1] == "run") {
    return RunBats(std::span(words).subspan(2), /*as_bats=*/false, console);
  }

  // CLI11 would use the next word as the value. An empty value usually comes from an unset
  // variable.
  for (const std::string& word : words) {
    if (word == "--") break;
    if (word.starts_with("--") && word.find('=') + 1 == word.size())
      throw Error(word + " has an empty value");
  }

  CLI::App app("Tests shell code, and proves that the tests notice a broken guard.", "whelk");
  app.set_version_flag("--version", "whelk " WHELK_VERSION);
  app.require_subcommand(0, 1);

  app.add_subcommand("run", "Run .bats files");
  std::map<const CLI::App*, Action> actions;
  const auto declare = [&](const char* name, const char* help, Action (*options)(CLI::App&)) {
    CLI::App* subcommand = app.add_subcommand(name, help);
    actions[subcommand] = options(*subcommand);
  };
  declare("init", "Find a project's sources and tests, and write its whelk.toml", DeclareInit);
  declare("mutate", "Break the code, and check that tests fail", DeclareMutate);
  declare("sweep", "Run a command repeatedly, making each tool that it calls fail in each way",
          DeclareSweep);
  declare("add", "Turn a diff into a named mutant, and find the tests that kill it", DeclareAdd);
  declare("merge", "Combine the reports of a mutation run's shards", DeclareMerge);
  declare("rates", "Compute CPU and network rates from pairs of captured counters", DeclareRates);

  try {
    Parse(app, std::span(words).subspan(words.empty() ? 0 : 1));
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
  for (const auto& [subcommand, action] : actions) {
    if (subcommand->parsed()) return action(console);
  }
  throw Error("a subcommand is needed; see `whelk --help`");
}

}  // namespace whelk
