#include <fmt/format.h>

#include <whelk/report/github.hpp>
#include <whelk/report/mutation/coverage_gaps.hpp>
#include <whelk/report/mutation/finding_groups.hpp>
#include <whelk/report/mutation/mutation_annotations.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::string Annotation(std::string_view level, const std::string& file, Position at,
                       const std::string& title, std::string_view message) {
  return WorkflowCommand(level,
                         {{"file", file},
                          {"line", std::to_string(at.line)},
                          {"col", std::to_string(at.column)},
                          {"title", title}},
                         Trim(message));
}

}  // namespace

void MutationAnnotations::OnBaseline(const TestCase& test, const TestResult& result) {
  const std::string_view failure_verb = FailureVerb(result.outcome);
  if (failure_verb.empty() || test.line == 0) return;
  console_.Print(Annotation("error", PathOf(test.file), {.line = test.line}, "baseline",
                            fmt::format("{} {} with no mutant applied", test.id, failure_verb)));
}

void MutationAnnotations::OnFlakyTest(const FlakyTest& test) {
  console_.Print(WorkflowCommand("warning", {{"title", "flaky test"}}, DescribeFlakyTest(test)));
}

std::string MutationAnnotations::Warning(const MutantResult& result) const {
  const Mutant& mutant = result.mutant;
  return Annotation("warning", PathOf(mutant.file), StartOf(mutant),
                    fmt::format("{}: {}", Name(result.verdict), mutant.id),
                    DescribeFinding(result));
}

void MutationAnnotations::OnFinish() {
  std::string warnings;
  for (const MutantResult& result : run().results) {
    if (!result.mutant.generated() && IsFinding(result)) warnings += Warning(result);
  }
  for (const FindingGroup& group : GroupFindings(run())) {
    for (const MutantResult* result : group.findings) warnings += Warning(*result);
  }
  for (const Gap& gap : FindGaps(run())) {
    const std::string extent = gap.last_line == gap.start.line
                                   ? "here"
                                   : fmt::format("from here to line {}", gap.last_line);
    warnings +=
        Annotation("warning", PathOf(gap.file), gap.start, "not covered",
                   fmt::format("no test reaches {} {}", Count(gap.mutants, "mutant"), extent));
  }
  console_.Print(warnings);
}

std::string MutationAnnotations::PathOf(const std::filesystem::path& file) const {
  return WorkspacePath(file, workspace_, run().plan.root);
}

}  // namespace whelk
