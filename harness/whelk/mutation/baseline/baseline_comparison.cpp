#include <algorithm>
#include <map>
#include <set>

#include <whelk/mutation/baseline/baseline_comparison.hpp>
#include <whelk/mutation/baseline/entry_matching.hpp>
#include <whelk/mutation/score.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

constexpr std::string_view kTopLevel = "(top level)";

struct CurrentMutant {
  MutantContext context{};
  // This is null if the run did not try the mutant.
  const MutantResult* result = nullptr;
};

// Returns the line that holds `offset`, without a comment at its end.
std::string_view CodeAt(std::string_view source, std::size_t offset) {
  const std::size_t begin = source.substr(0, offset).rfind('\n') + 1;
  const std::string_view line = source.substr(begin, source.find('\n', offset) - begin);
  return WithoutBom(line.substr(0, line.find(" # ", offset - begin)));
}

// `functions` is in source order, so the last one that holds the offset is the innermost.
std::string_view FunctionAt(const std::vector<FunctionDefinition>& functions, std::size_t offset) {
  auto at = std::ranges::upper_bound(functions, offset, {}, &FunctionDefinition::begin);
  while (at != functions.begin()) {
    if ((--at)->end > offset) return at->name;
  }
  return kTopLevel;
}

class BaselineComparer {
 public:
  BaselineComparer(const BaselineFile& baseline, std::span<const MutantResult> results, bool update)
      : baseline_(baseline) {
    for (const MutantResult& result : results) {
      if (!result.mutant.generated()) continue;
      current_[BaselineId(result.mutant.id)].result = &result;
      files_.try_emplace(BaselineId(result.mutant.file.generic_string()), &result.mutant);
    }
    const bool all_found = std::ranges::all_of(
        baseline.entries, [&](const auto& entry) { return current_.contains(entry.first); });
    if (all_found && !update) return;
    for (const auto& [name, mutant] : files_) ListFile(name, *mutant->source, mutant->file);
  }

  // Returns the id of each entry's current mutant. The id is empty if the mutant is gone, and the
  // entry is left out if the run did not look at its file.
  std::map<std::string, std::string> Resolve(const std::filesystem::path& checkout) const {
    std::map<std::string, std::string> resolved;
    std::vector<UnpairedMutant> entries;
    for (const auto& [id, entry] : baseline_.entries) {
      if (current_.contains(id)) {
        resolved[id] = id;
        continue;
      }
      const std::string file = FileOfChange(id)->string();
      // A name with an escape is not the file's real name.
      const bool deleted = !checkout.empty() && !Contains(file, "\\x") && !exists(checkout / file);
      if (!files_.contains(file) && !deleted) continue;
      resolved[id] = "";
      entries.push_back({.id = id,
                         .context = entry.context,
                         .displaced = !functions_.contains({file, entry.context.function})});
    }
    std::vector<UnpairedMutant> mutants;
    for (const auto& [id, mutant] : current_) {
      if (entries.empty() || baseline_.entries.contains(id)) continue;
      // A mutant that was not tried may survive, and another run would give it the same entry.
      int priority = 2;
      if (mutant.result != nullptr) priority = IsFinding(*mutant.result) ? 1 : 0;
      mutants.push_back({.id = id, .context = mutant.context, .priority = priority});
    }
    for (const auto& [entry, mutant] : MatchEntries(entries, mutants)) {
      resolved[entries[entry].id] = mutants[mutant].id;
    }
    return resolved;
  }

  const std::map<std::string, CurrentMutant>& current() const { return current_; }

 private:
  // Adds the mutants of all operators, so that one which a filter left out does not seem gone.
  void ListFile(const std::string& name, std::string_view source,
                const std::filesystem::path& file) {
    const std::vector<FunctionDefinition> functions = Functions(*ParseShell(source, file));
    functions_.emplace(name, kTopLevel);
    for (const FunctionDefinition& each : functions) {
      functions_.emplace(name, BaselineField(each.name));
    }
    for (const Change& change : ListChanges(source, file, /*with_opt_in=*/true)) {
      current_[BaselineId(change.id)].context = {BaselineField(FunctionAt(functions, change.begin)),
                                                 BaselineField(change.description),
                                                 BaselineField(CodeAt(source, change.begin))};
    }
  }

  const BaselineFile& baseline_;
  std::map<std::string, CurrentMutant> current_;
  // One mutant of each file in the run, by the file's name in the baseline.
  std::map<std::string, const Mutant*> files_;
  // Pairs of a file and a function in it.
  std::set<std::pair<std::string, std::string>> functions_;
};

}  // namespace

BaselineComparison CompareWithBaseline(BaselineFile& baseline,
                                       std::span<const MutantResult> results,
                                       const std::filesystem::path& checkout, bool update) {
  const BaselineComparer comparer(baseline, results, update);
  BaselineComparison comparison;
  std::map<std::string, BaselineEntry> updated = baseline.entries;
  for (const auto& [id, current_id] : comparer.Resolve(checkout)) {
    const BaselineEntry& entry = baseline.entries.at(id);
    const MutantResult* result =
        current_id.empty() ? nullptr : comparer.current().at(current_id).result;
    if (!current_id.empty() && result == nullptr) continue;
    if (result != nullptr && IsFinding(*result)) {
      comparison.known.insert(result->index);
      if (result->verdict == Verdict::kFlaky) continue;
      updated[current_id] = entry;
      updated[current_id].context = comparer.current().at(current_id).context;
      if (current_id != id) updated.erase(id);
      continue;
    }
    std::string state = "gone";
    if (result != nullptr) state = IsCaught(*result) ? "killed" : "ignored";
    comparison.obsolete.push_back({id, entry.context.description, std::move(state)});
    updated.erase(id);
  }
  if (!update) return comparison;

  std::size_t added = 0;
  for (const auto& [id, mutant] : comparer.current()) {
    const MutantResult* result = mutant.result;
    if (result == nullptr || !IsFinding(*result) || result->verdict == Verdict::kFlaky) continue;
    if (!comparison.known.insert(result->index).second) continue;
    updated[id].context = mutant.context;
    ++added;
  }
  comparison.added = added;
  baseline.entries = std::move(updated);
  return comparison;
}

}  // namespace whelk
