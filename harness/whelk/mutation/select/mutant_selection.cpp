#include <algorithm>

#include <fmt/format.h>

#include <whelk/coverage/shell_files.hpp>
#include <whelk/mutation/select/mutant_selection.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// Returns each source once, relative to the project root.
std::set<fs::path> SourceFiles(const SelectionRequest& request) {
  std::set<fs::path> files;
  for (const fs::path& given : request.sources) {
    if (!fs::exists(given))
      throw Error(given.string() + " does not exist, so it cannot be mutated");
    const fs::path real = fs::canonical(given);
    if (!IsWithin(real, request.root)) {
      throw Error(
          fmt::format("{} is outside the project {}; run whelk from a directory that contains it",
                      real.string(), request.root.string()));
    }
    if (real.extension() == ".bats") {
      throw Error(given.string() + " contains tests; give --generate the code that they test");
    }
    const auto found = fs::is_directory(real) ? FindShellFiles(real) : std::vector{real};
    if (found.empty())
      throw Error(given.string() + " contains no shell file; give --generate the files by name");
    for (const fs::path& file : found) files.insert(file.lexically_relative(request.root));
  }
  return files;
}

void AddGenerated(const SelectionRequest& request, const fs::path& file,
                  std::vector<Candidate>& candidates) {
  const auto source = std::make_shared<const std::string>(ReadFile(request.root / file));
  const bool with_opt_in = request.operators.NeedsOptIn() || !request.only.empty();
  for (Change& change : ListChanges(*source, file, with_opt_in)) {
    Candidate& added = candidates.emplace_back();
    added.excluded = request.only.empty() && !request.operators.Contains(change);
    added.mutant = {.id = std::move(change.id),
                    .operator_name = std::move(change.operator_name),
                    .why = std::move(change.description),
                    .file = file,
                    .source = source,
                    .edit = {change.begin, change.end, std::move(change.replacement)}};
    added.statement = change.statement;
    added.trigger = std::move(change.trigger);
    if (change.ignored) added.static_verdict = {Verdict::kIgnored, *change.ignored};
  }
}

void RequireKnown(const std::vector<std::string>& wanted, const std::vector<std::string>& known,
                  std::string_view noun, std::string_view advice) {
  for (const std::string& name : wanted) {
    if (std::ranges::count(known, name) > 0) continue;
    const auto nearest = Nearest(name, known);
    throw Error(fmt::format("no {} is called `{}`; {}", noun, name,
                            nearest ? fmt::format("did you mean `{}`?", *nearest) : advice));
  }
}

void KeepFunctions(const SelectionRequest& request, std::vector<Candidate>& candidates) {
  std::map<fs::path, std::vector<FunctionDefinition>> defined;
  std::vector<std::string> names;
  for (const Candidate& each : candidates) {
    if (defined.contains(each.mutant.file)) continue;
    auto& functions = defined[each.mutant.file];
    try {
      functions = Functions(*ParseShell(*each.mutant.source, each.mutant.file));
    } catch (const Error&) {
      if (each.mutant.generated()) throw;  // A named mutant's file may be in another language.
    }
    for (const FunctionDefinition& function : functions) names.push_back(function.name);
  }
  RequireKnown(request.functions, names, "function in the mutated files", "check --function");
  std::erase_if(candidates, [&](const Candidate& each) {
    return each.mutant.placed() &&
           std::ranges::none_of(defined[each.mutant.file], [&](const FunctionDefinition& function) {
             return std::ranges::count(request.functions, function.name) > 0 &&
                    function.begin < each.mutant.edit.end && each.mutant.edit.begin < function.end;
           });
  });
}

// A named mutant is kept if its file is gone, or if its text is no longer found in a changed file,
// so that it is reported as stale.
bool IsInDiff(const Mutant& mutant, const SelectionRequest& request) {
  if (!request.changed_lines) return true;
  const auto lines = request.changed_lines->find(mutant.file);
  if (lines == request.changed_lines->end()) return !fs::exists(request.root / mutant.file);
  if (!mutant.placed()) return true;
  const Edit& edit = mutant.edit;
  const auto next = lines->second.lower_bound(LineAt(*mutant.source, edit.begin));
  return next != lines->second.end() &&
         *next <= LineAt(*mutant.source, std::max(edit.begin + 1, edit.end) - 1);
}

}  // namespace

std::vector<Candidate> SelectMutants(const SelectionRequest& request) {
  const auto is_chosen = [&](const std::string& id) {
    return request.only.empty() || std::ranges::count(request.only, id) > 0;
  };
  std::vector<Candidate> candidates;
  std::vector<std::string> ids;
  MutantPlacer placer(request.root);
  for (const NamedMutant& named : request.named) {
    if (!is_chosen(ids.emplace_back(named.name))) continue;
    Placement placed = placer.Place(named);
    candidates.push_back(
        {std::move(placed.mutant), std::move(placed.static_verdict), named.killed_by});
  }
  for (const fs::path& file : SourceFiles(request)) {
    if (request.changed_lines && !request.changed_lines->contains(file) &&
        request.functions.empty() && request.only.empty()) {
      continue;
    }
    AddGenerated(request, file, candidates);
    for (const RefusedStatement& each : RefusedStatements(ReadFile(request.root / file), file)) {
      request.warn(each.message + ", so it gets no mutants");
    }
  }
  if (!request.only.empty()) {
    for (const Candidate& each : candidates) ids.push_back(each.mutant.id);
    RequireKnown(request.only, ids, "mutant", "--list prints their names");
  }
  if (!request.functions.empty()) KeepFunctions(request, candidates);
  std::erase_if(candidates, [&](const Candidate& each) {
    return each.excluded || !is_chosen(each.mutant.id) || !IsInDiff(each.mutant, request);
  });
  return candidates;
}

}  // namespace whelk
