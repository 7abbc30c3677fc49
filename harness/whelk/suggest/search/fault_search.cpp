#include <algorithm>

#include <fmt/format.h>

#include <whelk/suggest/search/conditions.hpp>
#include <whelk/suggest/search/fault_search.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace {

constexpr std::string_view kWatcher =
#include <watch.sh.inc>
    ;

// The statuses and the output of every call of the watched code.
struct Watched {
  std::vector<std::string> statuses{};
  std::vector<std::string> lines{};
};

// Makes the function, or else the whole script, run through whelk__watch. The function starts
// before any edit, so its offset is the same in a mutant.
std::string WithWatcher(std::string script, const FunctionDefinition& function,
                        const std::string& watcher) {
  const std::string call = fmt::format(R"(. {}; whelk__watch whelk__code "$@")", watcher);
  if (function.name.empty()) {
    const std::size_t start = script.starts_with("#!") ? script.find('\n') + 1 : 0;
    return script.insert(start, "whelk__code() { ") + "\n}\n" + call + '\n';
  }
  const std::size_t keyword = script.compare(function.begin, 9, "function ") == 0 ? 9 : 0;
  script.replace(script.find(function.name, function.begin + keyword), function.name.size(),
                 "whelk__code");
  return script.insert(function.begin, fmt::format("{}() {{ {}; }}; ", function.name, call));
}

std::string LineOnlyIn(const Watched& one, const Watched& other) {
  for (const std::string& line : one.lines) {
    const bool is_stable = !line.empty() && IsStable(line);
    if (is_stable && std::ranges::count(other.lines, line) == 0) return line;
  }
  return "";
}

std::string DescribeDifference(const Watched& original, const Watched& mutated) {
  const auto [ours, theirs] = std::ranges::mismatch(original.statuses, mutated.statuses);
  if (ours != original.statuses.end() && theirs != mutated.statuses.end())
    return fmt::format("returns {}, and the mutant returns {}", *ours, *theirs);
  if (ours != original.statuses.end()) return "";
  if (const std::string line = LineOnlyIn(original, mutated); !line.empty())
    return fmt::format("prints `{}`, and the mutant does not", line);
  if (const std::string line = LineOnlyIn(mutated, original); !line.empty())
    return fmt::format("does not print `{}`, and the mutant does", line);
  return "";
}

}  // namespace

std::optional<std::string> SearchForFault(const Candidate& candidate, std::size_t test,
                                          TestExecutor& executor, std::size_t worker) {
  const Mutant& mutant = candidate.mutant;
  const CodeInputs inputs = FindInputs(candidate);
  const auto watch = [&](const std::string& script, const Condition& condition) {
    const TempDir directory;
    const std::filesystem::path watcher = directory.path() / "watch.sh";
    WriteFile(watcher,
              fmt::format("whelk__directory={} whelk__tool={} whelk__fault={} "
                          "whelk__failure={}\n{}",
                          ShellQuote(directory.path().native()), condition.tool, condition.fault,
                          IsOneOf(condition.tool, "grep diff cmp") ? 2 : 1, kWatcher));
    executor.runner().Run(
        {.suite = &executor.catalog().SuiteOf(test),
         .tests = {executor.catalog().AsListed(test)},
         .time_limit = TimeLimit(executor.Baseline(test, worker), executor.setup().project,
                                 /*generated=*/true),
         .files = {{mutant.file,
                    WithWatcher(script, inputs.function, ShellQuote(watcher.native()))}},
         .writable = {directory.path()}},
        worker);
    constexpr std::size_t kLargestOutput = 65536;
    return Watched{Lines(ReadExcerpt(directory.path() / "status", kLargestOutput)),
                   Lines(ReadExcerpt(directory.path() / "output", kLargestOutput))};
  };

  const std::string subject =
      inputs.function.name.empty() ? mutant.file.filename().string() : inputs.function.name;
  for (const Condition& condition : ToolFaults(inputs, candidate, /*virtual_time=*/false)) {
    if (!IsOneOf(condition.fault, "fails prints-nothing hangs missing")) continue;
    const auto compare = [&] {
      const Watched original = watch(*mutant.source, condition);
      return DescribeDifference(original, watch(mutant.edit.ApplyTo(*mutant.source), condition));
    };
    const std::string difference = compare();
    if (!difference.empty() && difference == compare())
      return fmt::format("{}, {} {}", condition.phrase, subject, difference);
  }
  return std::nullopt;
}

}  // namespace whelk::suggest
