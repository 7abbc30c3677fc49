// whelk mutate
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whelk/report/console.hpp>
#include <whelk/suite/scheduler.hpp>

#include "exit_code.hpp"

namespace whelk {

struct MutateOptions {
  std::vector<std::string> mutants_files;
  std::vector<std::string> only;
  std::vector<std::string> tests;
  std::string json;
  std::string junit;
  std::size_t jobs = AvailableProcessors();
  bool list = false;
  bool virtual_time = false;
};

ExitCode Mutate(const MutateOptions& options, Console& console);

}  // namespace whelk
