// The options that `whelk mutate` and `whelk add` share, which say how to run the tests.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <whelk/bats/worker.hpp>
#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/suite/scheduler.hpp>

#include "subcommand.hpp"

namespace whelk {

struct ExecutorOptions {
  std::vector<std::string> tests;
  std::vector<std::string> test_commands;
  TestCriteria filters;
  std::size_t jobs = AvailableProcessors();
  bats::WorkerSettings bats_settings{};
  bool unconfined = false;
  bool no_cache = false;

  void Declare(CLI::App& app);

  // Returns the test paths on the command line. If it has neither paths nor commands, returns those
  // in whelk.toml. Throws an Error if there is no test of either kind.
  std::vector<std::filesystem::path> TestPaths(const Project& project) const;

  // Returns `bats_settings` with the defaults of `whelk run`, so that the tests run as they do
  // there.
  bats::WorkerSettings BatsSettings() const;

  // If no confinement is available, throws an Error for `generated` mutants, and warns for named
  // ones.
  ExecutorSetup SetUp(const Project& project, bool generated, Console& console) const;
};

}  // namespace whelk
