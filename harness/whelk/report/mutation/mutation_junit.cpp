#include <whelk/report/mutation/mutation_junit.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

JunitCase CaseOf(const MutationRun& run, const MutantResult& result) {
  JunitCase each{.suite = result.mutant.file,
                 .name = result.mutant.id,
                 .message = std::string(Name(result.verdict)),
                 .duration = result.duration};
  if (IsFinding(result)) {
    each.status = run.IsNew(result) ? JunitCase::Status::kFailure : JunitCase::Status::kSkipped;
    if (!run.IsNew(result)) each.message += ", and is in the baseline";
    each.text = DescribeFinding(result);
  } else if (result.verdict == Verdict::kIgnored) {
    each.status = JunitCase::Status::kSkipped;
    each.text = Trim(result.reason);
  } else if (result.verdict == Verdict::kTimeout) {
    each.text = "caught by a timeout";
  } else {
    each.text = "killed by " + Join(result.killed_by, ", ");
  }
  return each;
}

}  // namespace

void MutationJunit::OnBaseline(const TestCase& test, const TestResult& result) {
  const std::string failure_verb(FailureVerb(result.outcome));
  if (failure_verb.empty()) return;
  cases_.push_back({.suite = "baseline",
                    .name = test.id,
                    .status = JunitCase::Status::kError,
                    .message = failure_verb + " with no mutant applied",
                    .text = result.output,
                    .duration = result.duration});
}

void MutationJunit::OnBaselineFailed() { ReplaceFile(file_, JunitXml(cases_)); }

void MutationJunit::OnFinish() {
  for (const MutantResult& result : run().results) cases_.push_back(CaseOf(run(), result));
  for (const FlakyTest& test : run().flaky_tests) {
    cases_.push_back({.suite = "flaky",
                      .name = test.id,
                      .status = JunitCase::Status::kSkipped,
                      .message = DescribeFlakyTest(test),
                      .text = test.output});
  }
  if (run().untried() > 0) {
    cases_.push_back({.suite = "whelk",
                      .name = "interrupted",
                      .status = JunitCase::Status::kError,
                      .message = Count(run().untried(), "mutant") + " not tried"});
  }
  ReplaceFile(file_, JunitXml(cases_));
}

}  // namespace whelk
