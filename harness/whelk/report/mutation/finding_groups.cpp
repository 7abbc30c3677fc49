#include <algorithm>

#include <fmt/format.h>

#include <whelk/report/mutation/finding_groups.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/operator_set.hpp>

namespace whelk {
namespace {

bool BreaksGuard(const MutantResult* result) {
  return IsGuardOperator(result->mutant.operator_name);
}

std::string FirstLineOf(const Mutant& mutant) {
  const Excerpt excerpt = ExcerptOf(mutant);
  const std::string lines = excerpt.before + excerpt.removed + excerpt.after;
  return std::string(Trim(WithoutBom(std::string_view(lines).substr(0, lines.find('\n')))));
}

}  // namespace

std::vector<FindingGroup> GroupFindings(const MutationRun& run) {
  std::vector<FindingGroup> groups;
  for (const MutantResult& result : run.results) {
    const Mutant& mutant = result.mutant;
    if (!mutant.generated() || !run.IsNew(result) || result.verdict == Verdict::kNotCovered)
      continue;
    std::string place = Printable(fmt::format("{}:{}", mutant.file.string(), StartOf(mutant).line));
    if (groups.empty() || groups.back().place != place) {
      groups.push_back({std::move(place), FirstLineOf(mutant)});
    }
    groups.back().findings.push_back(&result);
  }
  for (FindingGroup& group : groups) std::ranges::stable_partition(group.findings, BreaksGuard);
  std::ranges::stable_partition(
      groups, [](const FindingGroup& group) { return BreaksGuard(group.findings.front()); });
  return groups;
}

}  // namespace whelk
