// Runs any test of several suites, with or without a mutant, in a fresh copy of the project.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <whelk/mutation/workspace.hpp>
#include <whelk/suite/mutation_events.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// A test is known by its index in tests(). Threads may run tests at once, each as its own worker.
class TestBench {
 public:
  // Lists the tests of `suites`, which must outlive it.
  TestBench(const std::filesystem::path& root, std::span<const std::unique_ptr<Suite>> suites);

  // An id that several suites have is given as SUITE::ID.
  const std::vector<TestCase>& tests() const { return tests_; }

  // The tests that answer to `name`, and every name that some test answers to.
  std::vector<std::size_t> Find(const std::string& name) const;
  std::vector<std::string> Names() const;

  // Whether the copies hold `file` itself, rather than a link to the user's.
  bool CanMutate(const std::filesystem::path& file) const;

  // The test's result on the unchanged project. It is remembered, without the output of a pass.
  TestResult Baseline(std::size_t test, std::size_t worker);

  TestResult Run(std::size_t test, const Mutant& mutant, std::chrono::nanoseconds time_limit,
                 std::size_t worker);

 private:
  struct Listed {
    const Suite* suite;
    TestCase test;
  };

  Workspace& FreshWorkspace(std::size_t worker);

  std::filesystem::path root_;
  Blueprint blueprint_;
  std::vector<Listed> listed_;
  std::vector<TestCase> tests_;
  std::map<std::string, std::vector<std::size_t>> by_name_;

  std::mutex mutex_;
  std::map<std::size_t, std::unique_ptr<Workspace>> workspaces_;
  std::map<std::size_t, TestResult> baselines_;
};

}  // namespace whelk
