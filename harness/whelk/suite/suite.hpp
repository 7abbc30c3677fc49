// What whelk needs of any kind of tests: list them, and run some.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/confine/confinement.hpp>
#include <whelk/process/execute.hpp>

namespace whelk {

struct TestCase {
  // Unique within its suite.
  std::string id{};
  // What a user may call it, `id` included. Other tests may answer to the same name.
  std::vector<std::string> names{};
  // Where it is written, if that is known.
  std::filesystem::path file{};
  std::size_t line = 0;
  // Whatever else its suite needs to run it.
  std::string handle{};
};

// kTimedOut stands for any cap: memory and output too.
enum class Outcome { kPassed, kFailed, kSkipped, kCrashed, kTimedOut };

inline bool WentWrong(Outcome outcome) {
  return outcome != Outcome::kPassed && outcome != Outcome::kSkipped;
}

struct TestResult {
  Outcome outcome = Outcome::kCrashed;
  std::string output{};
  std::chrono::nanoseconds duration{};
  // The cap that it broke, if not that of time.
  std::string excess{};
  // The id of the test that failed, if one did and that is known.
  std::string culprit{};
  // A line for each check that was false, but did not fail its test.
  std::string unenforced{};
  // The outcome of each test by id. Set only by a run with `after_earlier_tests`.
  std::map<std::string, Outcome> by_test{};
};

// For pipes and the cache. What was not packed so unpacks as nothing.
std::string PackTests(const std::vector<TestCase>& tests);
std::optional<std::vector<TestCase>> UnpackTests(std::string_view packed);
std::string PackResult(const TestResult& result);
std::optional<TestResult> UnpackResult(std::string_view packed);

struct RunContext {
  // The copy of the project that the tests are to read, and the project itself.
  std::filesystem::path root{};
  std::filesystem::path original{};
  const Confinement* confinement = nullptr;
  // Its scratch folder is empty.
  AccessPolicy policy{};
  std::chrono::nanoseconds time_limit = std::chrono::minutes(10);
  std::size_t memory_limit = 0;
  // Runs the earlier tests of the file first, for a test that needs what they leave behind. Their
  // failures do not count.
  bool after_earlier_tests = false;
};

// Several threads may use one suite at once.
class Suite {
 public:
  virtual ~Suite() = default;

  // The path that the user gave.
  virtual std::string name() const = 0;

  // The program that holds the tests, if they are not read from the project.
  virtual std::optional<std::filesystem::path> program() const { return std::nullopt; }

  // Differs between two suites that could give different results on one project.
  virtual std::string identity() const = 0;

  // Throws an Error if the tests cannot be listed.
  virtual std::vector<TestCase> List(const RunContext& context) const = 0;

  // Runs tests that List gave, up to the first that fails. The result is that one's, or else the
  // last one's. Nothing that they started is alive afterwards.
  virtual TestResult Run(const std::vector<TestCase>& tests, const RunContext& context) const = 0;
};

// Leaves no variable that leads to a project rather than to its copy. Otherwise a PATH with the
// project's own bin/ would run the unchanged scripts.
void RedirectTo(const std::filesystem::path& copy, const std::filesystem::path& original,
                Environment& environment);

// A command that starts in the context's root, and is redirected there.
Command CommandIn(const RunContext& context, std::vector<std::string> argv);

// Runs it within the context's confinement and caps.
Execution ExecuteIn(const RunContext& context, Command command);

}  // namespace whelk
