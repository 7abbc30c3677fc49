#include "sweep_stubs.hpp"

#include <set>

#include <fmt/format.h>

#include <whelk/bats/stubs/stub_rules.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

#include "../cluster_model.hpp"

namespace whelk {
namespace {

// Splits text into words and removes their quotes, as a shell does. Nothing is expanded.
std::vector<std::string> WordsOfRule(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && Contains(" \t\n", text.substr(at, 1))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
      quote = quote == 0 ? c : '\0';
    } else if (c == '\\' && at + 1 < text.size() &&
               (quote == 0 || (quote == '"' && Contains("\"\\$`", text.substr(at + 1, 1))))) {
      words.back() += text[++at];
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw Error(fmt::format("the quote {} is not closed", quote));
  return words;
}

std::string AddSweepRule(bats::StubRules& rules, const std::string& rule) {
  try {
    const std::vector<std::string> words = WordsOfRule(rule);
    return rules.Add(words, /*expected=*/false,
                     {words.empty() ? "" : words[0], Lookup(CurrentEnvironment(), "PATH"),
                      std::filesystem::current_path()});
  } catch (const Error& error) {
    throw Error(fmt::format("--stub {}: {}", ShellQuote(rule), error.what()));
  }
}

}  // namespace

std::function<RunStubs()> PrepareSweepStubs(const std::vector<std::string>& manifests,
                                            const std::vector<std::string>& rules) {
  const ShellInfo& shell = ShellNamed("bash");
  bats::StubRules prototype(
      shell, [](const std::string& arguments) { return "--stub " + ShellQuote(arguments); });
  std::set<std::string> tools;
  if (!manifests.empty()) {
    const std::shared_ptr<bats::ToolModel> model = MakeUnchangingClusterModel();
    for (const std::string& file : manifests) model->Load(file, kEpoch);
    prototype.UseModel(model);
    for (const std::string& tool : model->tools()) tools.insert(tool);
  }
  for (const std::string& rule : rules) tools.insert(AddSweepRule(prototype, rule));

  RunStubs common;
  if (!rules.empty()) common.shell = ShellCommand(shell);
  return [prototype, tools, common] {
    const auto of_run = std::make_shared<bats::StubRules>(prototype);
    RunStubs stubs = common;
    stubs.unanswered = [of_run] { return of_run->Verify({}); };
    for (const std::string& tool : tools) {
      stubs.entries[tool] = {[of_run](const Call& call) { return of_run->Answer(call); },
                             of_run->ReadsStdin(tool)};
    }
    return stubs;
  };
}

}  // namespace whelk
