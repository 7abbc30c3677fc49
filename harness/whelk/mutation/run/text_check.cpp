#include <whelk/mutation/run/text_check.hpp>

namespace whelk {
namespace {

Mutant WithText(Mutant mutant, std::string_view label, std::string text) {
  mutant.id += label;
  mutant.edit = {0, mutant.source->size(), std::move(text)};
  return mutant;
}

// Has the original behaviour and a different text.
Mutant ReformattedOriginal(const Candidate& candidate) {
  std::string text = *candidate.mutant.source;
  text.insert(candidate.statement, " ");
  return WithText(candidate.mutant, " reformatted", text + "\n# reformatted\n");
}

// Has the mutant's behaviour, and also the original lines in a here-document that nothing reads.
// That goes at the start, because at the end it would change the file's exit status.
Mutant MutantWithOriginalLines(const Mutant& mutant) {
  const std::string_view source = *mutant.source;
  const std::size_t begin = source.substr(0, mutant.edit.begin).rfind('\n') + 1;
  const std::string_view lines = source.substr(begin, source.find('\n', mutant.edit.end) - begin);
  std::string text = mutant.edit.ApplyTo(source);
  text.insert(text.starts_with("#!") ? text.find('\n') + 1 : 0,
              ": <<'WHELK_ORIGINAL_LINES'\n" + std::string(lines) + "\nWHELK_ORIGINAL_LINES\n");
  return WithText(mutant, " with original lines", text);
}

}  // namespace

bool FailsBecauseOfText(std::size_t test, const Candidate& candidate, const CoverageIndex& coverage,
                        TestExecutor& executor, std::chrono::nanoseconds time_limit,
                        std::size_t worker) {
  const CoverageIndex::SourceUse use = coverage.UseOf(test, candidate);
  if (!use.reads_file) return false;
  if (!use.runs_statement) return true;
  const auto outcome_with = [&](const Mutant& variant) {
    return executor.RunMutated(test, variant, time_limit, worker).outcome;
  };
  // A test that passes with probes has already accepted a change to the text of that line.
  if (use.fails_with_probes && outcome_with(ReformattedOriginal(candidate)) == Outcome::kFailed) {
    return true;
  }
  return outcome_with(MutantWithOriginalLines(candidate.mutant)) == Outcome::kPassed;
}

}  // namespace whelk
