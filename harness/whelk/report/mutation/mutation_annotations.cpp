#include <fmt/format.h>

#include <whelk/report/github.hpp>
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

void MutationAnnotations::OnMutant(const MutantResult& result) {
  uncovered_.Add(result);
  AddWarning(result);
}

void MutationAnnotations::OnRevised(const MutantResult& /*caught*/, const MutantResult& revised) {
  AddWarning(revised);
}

void MutationAnnotations::OnFlakyTest(const FlakyTest& test) {
  console_.Print(WorkflowCommand("warning", {{"title", "flaky test"}}, DescribeFlakyTest(test)));
}

void MutationAnnotations::AddWarning(const MutantResult& result) {
  if (!IsFinding(result) || result.verdict == Verdict::kNotCovered) return;
  const Mutant& mutant = result.mutant;
  warnings_ +=
      Annotation("warning", PathOf(mutant.file), PositionAt(*mutant.source, mutant.edit.begin),
                 fmt::format("{}: {}", Name(result.verdict), mutant.id), DescribeFinding(result));
}

void MutationAnnotations::OnFinish() {
  for (const Gap& gap : uncovered_.gaps()) {
    const std::string extent = gap.last_line == gap.start.line
                                   ? "here"
                                   : fmt::format("from here to line {}", gap.last_line);
    warnings_ +=
        Annotation("warning", PathOf(gap.file), gap.start, "not covered",
                   fmt::format("no test reaches {} {}", Count(gap.mutants, "mutant"), extent));
  }
  console_.Print(warnings_);
}

std::string MutationAnnotations::PathOf(const std::filesystem::path& file) const {
  return WorkspacePath(file, workspace_, root_);
}

}  // namespace whelk
