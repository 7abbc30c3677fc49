// What a mutation run tells its reporters.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/suite/shard.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// Puts `replacement` in place of the bytes from `begin` up to `end`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement{};

  std::string ApplyTo(std::string_view source) const;
};

struct Mutant {
  std::string id{};
  // The operator that generated it. Empty for a named mutant.
  std::string operator_name{};
  // A named mutant's `why`, or what a generated one does.
  std::string why{};
  // Where a named mutant is declared, as FILE:LINE.
  std::string origin{};
  // Relative to the project root.
  std::filesystem::path file{};
  // The file's own text, shared by its mutants. Never null.
  std::shared_ptr<const std::string> source = std::make_shared<const std::string>();
  // Covers no bytes if the mutant's place was not found.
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

// "killed", "survived" and so on.
std::string_view Name(Verdict verdict);

struct MutantResult {
  Mutant mutant{};
  Verdict verdict = Verdict::kSurvived;
  // Why it was not killed, in whole lines.
  std::string reason{};
  // The ids of the named tests that failed, or of the test that caught a generated mutant.
  std::vector<std::string> killed_by{};
  std::size_t tests_run = 0;
  std::chrono::nanoseconds duration{};
  // The ids of the tests that reach a generated mutant.
  std::vector<std::string> covered_by{};
  // No test had to run again.
  bool cached = false;
  // Its place in the whole run, from 0, whichever shard took it.
  std::size_t index = 0;
};

// A test that has both passed and failed with no mutant applied.
struct FlakyTest {
  std::string id{};
  // What it printed when it failed.
  std::string output{};
};

struct MutationPlan {
  std::filesystem::path root{};
  // Of this shard.
  std::size_t mutants = 0;
  // Every test of every suite, each with an id of its own.
  std::vector<TestCase> tests{};
  // How many of them are first run unmutated.
  std::size_t baseline_tests = 0;
  Shard shard{};
  // Of all shards together.
  std::size_t all_mutants = 0;
  // The same for the shards of one run, on any machine. Differs if a source, a mutant or the list
  // of tests does.
  std::string fingerprint{};
  std::optional<double> min_score{};
  // What to try if the baseline fails, in whole lines.
  std::string baseline_advice{};
  // Whether there are .bats tests that are not on the virtual clock.
  bool sleeps_really = false;
};

// Events come on one thread, in the order below, and in the same order whatever the jobs.
class MutationListener {
 public:
  virtual ~MutationListener() = default;

  virtual void OnStart(const MutationPlan& /*plan*/) {}
  virtual void OnBaseline(const TestCase& /*test*/, const TestResult& /*result*/) {}
  // The last event, if a test went wrong unmutated.
  virtual void OnBaselineFailed() {}
  virtual void OnMutant(const MutantResult& /*result*/) {}
  // Replaces the result of a mutant that was caught by a test which later proved flaky.
  virtual void OnRevised(const MutantResult& /*caught*/, const MutantResult& /*revised*/) {}
  virtual void OnFlakyTest(const FlakyTest& /*test*/) {}
  // After an interrupt, it comes with fewer mutants than were planned.
  virtual void OnFinish() {}
};

}  // namespace whelk
