// What whelk needs of any kind of tests: list them, and run one.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <whelk/process/command.hpp>

namespace whelk {

struct TestCase {
  // Unique within its suite.
  std::string id{};
  // What a user may call it, `id` included. Other tests may answer to the same name.
  std::vector<std::string> names{};
  // Where it is written, if that is known.
  std::filesystem::path file{};
  std::size_t line = 0;
};

enum class Outcome { kPassed, kFailed, kSkipped, kCrashed, kTimedOut };

struct TestResult {
  Outcome outcome = Outcome::kCrashed;
  std::string output{};
  std::chrono::nanoseconds duration{};
};

struct RunContext {
  // The project, or the copy of it, that the tests are to read.
  std::filesystem::path root{};
  std::chrono::nanoseconds time_limit = std::chrono::minutes(10);
};

// Several threads may use one suite at once.
class Suite {
 public:
  virtual ~Suite() = default;

  // The path that the user gave.
  virtual std::string name() const = 0;

  // Throws an Error if the tests cannot be listed.
  virtual std::vector<TestCase> List(const RunContext& context) const = 0;

  // Runs a test that List gave. Nothing that it started is alive afterwards.
  virtual TestResult Run(const TestCase& test, const RunContext& context) const = 0;
};

// A command that starts in the context's root, with no variable that leads back out of it.
Command CommandIn(const RunContext& context, std::vector<std::string> argv);

}  // namespace whelk
