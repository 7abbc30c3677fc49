#include <whelk/report/finding.hpp>
#include <whelk/report/mutation_junit.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

void MutationJunit::OnBaseline(const TestCase& test, const TestResult& result) {
  const std::string mishap(Mishap(result.outcome));
  if (mishap.empty()) return;
  cases_.push_back({.suite = "baseline",
                    .name = test.id,
                    .status = JunitCase::Status::kError,
                    .message = mishap + " with no mutant applied",
                    .text = result.output,
                    .duration = result.duration});
}

void MutationJunit::OnMutant(const MutantResult& result) {
  const bool killed = result.verdict == Verdict::kKilled;
  cases_.push_back(
      {.suite = result.mutant.file,
       .name = result.mutant.id,
       .status = killed ? JunitCase::Status::kPassed : JunitCase::Status::kFailure,
       .message = std::string(Name(result.verdict)),
       .text = killed ? "killed by " + Join(result.killed_by, ", ") : DescribeFinding(result),
       .duration = result.duration});
}

void MutationJunit::OnFinish() { ReplaceFile(file_, JunitXml(cases_)); }

}  // namespace whelk
