// The interface that each kind of test suite implements for mutation runs: list the tests, and run
// some of them.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/process/execute.hpp>

namespace whelk {

struct TestCase {
  // The id is unique within the suite.
  std::string id{};
  // The names by which a user may refer to the test, including `id`. Other tests may share a name.
  std::vector<std::string> names{};
  // Where the test is defined, if that is known.
  std::filesystem::path file{};
  std::size_t line = 0;
  // Any other data that the suite needs to run the test.
  std::string handle{};
  // What the filters look at. They take the id for a test without a title.
  std::optional<std::string> title{};
  std::vector<std::string> tags{};
  bool filtered_out = false;
};

// What a test must be like in order to be selected. An empty field selects every test.
struct TestCriteria {
  // Extended regular expressions for the title.
  std::string matching{};
  std::string not_matching{};
  // A test must match one of these lists, such as "a,!b".
  std::vector<std::string> tags{};

  bool operator==(const TestCriteria&) const = default;

  // These convert to and from a program's arguments.
  std::vector<std::string> ToWords() const;
  static TestCriteria FromWords(std::span<const std::string> words);
};

// kTimedOut also covers the limits on memory, processes and output.
enum class Outcome { kPassed, kFailed, kSkipped, kCrashed, kTimedOut };

inline bool WentWrong(Outcome outcome) {
  return outcome != Outcome::kPassed && outcome != Outcome::kSkipped;
}

struct TestResult {
  Outcome outcome = Outcome::kCrashed;
  std::string output{};
  std::chrono::nanoseconds duration{};
  // Describes the limit that the test exceeded, unless that was the time limit.
  std::string excess{};
  // The id of the test that failed, if one did and that is known.
  std::string failed_test{};
  // A line for each check that was false, but did not fail its test.
  std::string unenforced{};
  // The outcome of each test by id. Set only by a run with `after_earlier_tests`.
  std::map<std::string, Outcome> by_test{};
};

// These serialise values for pipes and the cache. Unpacking invalid data returns nothing.
std::string PackTests(const std::vector<TestCase>& tests);
std::optional<std::vector<TestCase>> UnpackTests(std::string_view packed);
std::string PackResult(const TestResult& result);
std::optional<TestResult> UnpackResult(std::string_view packed);

struct RunContext {
  // The copy of the project that the tests read, and the project itself.
  std::filesystem::path root{};
  std::filesystem::path original{};
  const Confinement* confinement = nullptr;
  // The policy's scratch directory is empty.
  AccessPolicy policy{};
  std::chrono::nanoseconds time_limit = std::chrono::minutes(10);
  std::size_t memory_limit = 0;
  // Runs the earlier tests of the file first, for a test that needs what they leave behind. Their
  // failures do not count.
  bool after_earlier_tests = false;
  // Which of the earlier tests may run.
  TestCriteria earlier_tests{};
};

enum class SuiteKind { kBats, kGoogleTest, kCommand };

// Several threads may use one suite at once.
class Suite {
 public:
  virtual ~Suite() = default;

  virtual SuiteKind kind() const = 0;

  // The path or command that the user gave.
  virtual std::string name() const = 0;

  // The executable that contains the tests, if there is one. Results depend on its content.
  virtual std::optional<std::filesystem::path> program() const { return std::nullopt; }

  // A text that differs between any two suites that could give different results on one project.
  virtual std::string identity() const = 0;

  // Throws an Error if the tests cannot be listed.
  virtual std::vector<TestCase> List(const RunContext& context) const = 0;

  // Runs tests that List returned, up to the first that fails. Returns the result of that test, or
  // else of the last. No process that the tests started is left running.
  virtual TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const = 0;
};

// Changes variables that point into the project so that they point into its copy. Otherwise a PATH
// that includes the project's bin/ would run the unmutated scripts.
void RedirectTo(const std::filesystem::path& copy, const std::filesystem::path& original,
                Environment& environment);

// Returns a command that starts in the copy, with its variables redirected there.
Command CommandIn(const RunContext& context, std::vector<std::string> argv);

// Runs a command within the context's confinement and limits.
Execution ExecuteIn(const RunContext& context, const Command& command);

}  // namespace whelk
