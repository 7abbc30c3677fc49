// Mutants, their verdicts, and the events that a mutation run sends to its reporters.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/suite/shard.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// Replaces the bytes from `begin` up to `end` with `replacement`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement{};

  std::string ApplyTo(std::string_view source) const;
};

struct Mutant {
  std::string id{};
  // The operator that generated the mutant. It is empty for a named mutant.
  std::string operator_name{};
  // The `why` of a named mutant, or the description of a generated mutant.
  std::string why{};
  // Where a named mutant is declared, as FILE:LINE.
  std::string origin{};
  // The path is relative to the project root.
  std::filesystem::path file{};
  // The original text of the file, shared by its mutants. It is never null.
  std::shared_ptr<const std::string> source = std::make_shared<const std::string>();
  // The edit covers no bytes if the text of a named mutant was not found.
  Edit edit{};

  bool generated() const { return !operator_name.empty(); }
  bool placed() const { return generated() || edit.end > edit.begin; }
};

enum class Verdict {
  kKilled,
  kSurvived,
  kStale,
  kInvalid,
  kTimeout,
  kNotCovered,
  kIgnored,
  kTextOnly,  // Only tests of the source's text fail.
  kFlaky,     // Only tests whose failure could not be confirmed fail.
};

// Returns the word that reports use, such as "killed".
std::string_view Name(Verdict verdict);

// Why a generated mutant survived. Every other result has kNone.
enum class SurvivalKind { kNone, kNeverTriggered, kNotChecked };

// Returns "never triggered", "not checked", or "" for kNone.
std::string_view Name(SurvivalKind kind);

struct MutantResult {
  Mutant mutant{};
  Verdict verdict = Verdict::kSurvived;
  // Why the mutant was not killed, in whole lines.
  std::string reason{};
  // The ids of the named tests that failed, or of the test that caught a generated mutant.
  std::vector<std::string> killed_by{};
  std::size_t tests_run = 0;
  std::chrono::nanoseconds duration{};
  // The ids of the tests that reach a generated mutant.
  std::vector<std::string> covered_by{};
  // Whether every result with this mutant came from the cache.
  bool cached = false;
  // The mutant's position, from 0, among the mutants of all shards.
  std::size_t index = 0;
  // Unless this is kNone, the first line of `reason` is its name, a colon and a sentence.
  SurvivalKind survival = SurvivalKind::kNone;
};

// A test that has both passed and failed with no mutant applied.
struct FlakyTest {
  std::string id{};
  // What the test printed when it failed.
  std::string output{};
};

// An entry of a baseline file that is no longer needed.
struct ObsoleteEntry {
  std::string id{};
  std::string description{};
  // What became of its mutant: "killed", "ignored" or "gone".
  std::string state{};
};

// How the results of a run compare with a baseline file of known survivors.
struct BaselineComparison {
  std::string file{};
  // The indexes of the findings that the baseline accepts.
  std::set<std::size_t> known{};
  std::vector<ObsoleteEntry> obsolete{};
  // If the run updated the file, the number of entries that it added.
  std::optional<std::size_t> added{};
};

struct MutationPlan {
  std::filesystem::path root{};
  // The number of mutants in this shard.
  std::size_t mutants = 0;
  // Every test of every suite, each with a unique id.
  std::vector<TestCase> tests{};
  // The number of tests that first run unmutated.
  std::size_t baseline_tests = 0;
  Shard shard{};
  // The number of mutants in all shards.
  std::size_t all_mutants = 0;
  // The fingerprint is the same for all shards of a run, on any machine. It changes if a source, a
  // mutant or the list of tests changes.
  std::string fingerprint{};
  std::optional<double> min_score{};
  // What to try if the baseline fails, in whole lines.
  std::string baseline_advice{};
  // Whether there are .bats tests that are not on the virtual clock.
  bool uses_real_time = false;
  // Whether --in-diff, --function or --only chose the mutants.
  bool filtered = false;
};

// Events arrive on one thread, in the order below, whatever the number of jobs.
class MutationListener {
 public:
  virtual ~MutationListener() = default;

  virtual void OnStart(const MutationPlan& /*plan*/) {}
  virtual void OnBaseline(const TestCase& /*test*/, const TestResult& /*result*/) {}
  // This is the last event if a test fails, crashes or times out unmutated.
  virtual void OnBaselineFailed() {}
  virtual void OnMutant(const MutantResult& /*result*/) {}
  // Replaces the result of a mutant that was caught by a test which later proved flaky.
  virtual void OnRevised(const MutantResult& /*caught*/, const MutantResult& /*revised*/) {}
  virtual void OnFlakyTest(const FlakyTest& /*test*/) {}
  // This event arrives only if the run has a baseline file.
  virtual void OnComparison(const BaselineComparison& /*comparison*/) {}
  // After an interrupt, this event arrives although not every mutant was tried.
  virtual void OnFinish() {}
};

}  // namespace whelk
