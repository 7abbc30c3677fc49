// The options of the subcommands that run tests on a copy of the project.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <whelk/mutation/run/test_executor.hpp>
#include <whelk/suite/scheduler.hpp>

#include "subcommand.hpp"

namespace whelk {

struct ExecutorOptions {
  std::vector<std::string> tests;
  std::size_t jobs = AvailableProcessors();
  bool virtual_time = false;
  bool unconfined = false;
  bool no_cache = false;

  // TEST..., -j, --virtual-time, --unconfined and --no-cache.
  void Declare(CLI::App& app);

  // Those given, else whelk.toml's. Throws an Error if there are none.
  std::vector<std::filesystem::path> TestPaths(const Project& project) const;

  // With no confinement to be had, throws an Error for `generated` mutants, and warns for others.
  ExecutorSetup SetUp(const Project& project, bool generated, Console& console) const;
};

}  // namespace whelk
