#include <algorithm>
#include <functional>
#include <stdexcept>

#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/unseen_tool.hpp>
#include <whelk/support/text.hpp>
#include <whelk/testing/check.hpp>
#include <whelk/testing/unseen_calls.hpp>

namespace whelk::detail {
namespace {

using ToolKind = ToolInventory::Kind;
using ToolPredicate = std::function<bool(const std::string&)>;

std::vector<std::string> ToolsThat(const RunResult& run, const ToolPredicate& holds) {
  std::vector<std::string> tools;
  for (const auto& [tool, kind] : run.tools->kinds) {
    if (holds(tool)) tools.push_back(tool);
  }
  return tools;
}

// Handles a matcher that selects several tools, such as "any tool but git". Shells and builtins
// count only if nothing else matches, since JournalRealTools leaves them out.
std::optional<std::string> WhyToolsAreUnseen(const RunResult& run,
                                             const std::vector<std::string>& tools) {
  if (tools.empty() || tools.size() == run.tools->kinds.size()) return std::nullopt;
  const auto kind_of = [&](const std::string& tool) { return run.tools->kinds.at(tool); };
  for (const std::string& tool : tools) {
    if (kind_of(tool) != ToolKind::kReal || StartsScripts(tool)) continue;
    return WhyUnseen(run, tool).value_or("") +
           (tools.size() > 1 ? ". box.JournalRealTools() journals all real tools" : "");
  }
  const bool sees_some = std::ranges::count(tools, ToolKind::kJournalled, kind_of) > 0;
  return sees_some ? std::nullopt : WhyUnseen(run, tools.front());
}

std::optional<std::string> WhyNamedToolIsUnseen(const RunResult& run, const TextMatcher& name) {
  const std::vector<std::string> tools =
      ToolsThat(run, [&](const std::string& tool) { return name.Matches(tool); });
  // Checks each name in To("rm") or To(AnyOf("git", "gti")), but not a prefix as in
  // To(StartsWith("g")).
  const std::string description = Describe(name);
  for (const std::string& quoted : Quotations(description)) {
    if (!name.Matches(quoted) || name.Matches(quoted + '-') || name.Matches('-' + quoted)) continue;
    if (auto why = WhyUnseen(run, quoted)) return why;
  }
  if (!tools.empty()) return WhyToolsAreUnseen(run, tools);
  return "no tool on the sandbox's PATH has a name that " + description +
         ". Give the tool a Stub, or correct the name";
}

// Finds the tools that a matcher selects without To, as Field(&Call::tool, "rm") does.
bool MatchesBlankCall(const CallMatcher& matcher, const std::string& tool) {
  // Every field is filled in, since a test's own matcher may read one without checking.
  constexpr std::size_t kArguments = 32;
  try {
    return matcher.Matches({.tool = tool,
                            .args = std::vector<std::string>(kArguments),
                            .input = "",
                            .bound = TimeoutLimits{},
                            .status = 0});
  } catch (const std::logic_error&) {
    return false;  // From at() or stoi(): the matcher needs more than a blank call has.
  }
}

std::optional<std::string> WhyStdinIsUnseen(const RunResult& run,
                                            const std::vector<TextMatcher>& tools) {
  const bool none_read =
      std::ranges::none_of(run.calls, [](const Call& call) { return call.input.has_value(); });
  for (const Call& call : run.calls) {
    const auto names_it = [&](const TextMatcher& tool) { return tool.Matches(call.tool); };
    if (!call.input && (tools.empty() ? none_read : std::ranges::any_of(tools, names_it))) {
      return "the stdin of `" + Printable(call.tool) +
             "` cannot be seen: give the tool a Stub, and call ReadStdin() on it";
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> WhyCallsMayBeUnseen(const RunResult& run, const CallMatcher& matcher) {
  if (!run.tools) return std::nullopt;
  MatcherSurvey survey;
  matcher.DescribeTo(&survey);
  for (const TextMatcher& name : survey.tools) {
    if (auto why = WhyNamedToolIsUnseen(run, name)) return why;
  }
  if (survey.asks_about_stdin) {
    if (auto why = WhyStdinIsUnseen(run, survey.tools)) return why;
  }
  return WhyToolsAreUnseen(run, ToolsThat(run, [&](const std::string& tool) {
                             return MatchesBlankCall(matcher, tool);
                           }));
}

}  // namespace whelk::detail
