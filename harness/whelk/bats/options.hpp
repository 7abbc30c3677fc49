// The settings of a run of .bats files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/bats/sources.hpp>
#include <whelk/bats/stubs/tool_model.hpp>
#include <whelk/process/command.hpp>
#include <whelk/suite/shard.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk::bats {

// The release of bats whose behaviour whelk follows.
inline constexpr std::string_view kVersion = "1.14.0";

class KeptProcesses;
class ReadRecorder;

struct Filters {
  TestCriteria criteria{};
  // The status is "failed", "passed", "missed", or empty for no filter.
  std::string status{};
  // For the files that were given as FILE:LINE, the lines whose tests run.
  std::map<std::filesystem::path, std::set<std::size_t>> lines{};
  // The shard is taken from the tests that pass the other filters.
  Shard shard{};
};

struct Options {
  Sources sources{};
  Filters filters{};

  // The environment and directory in which tests start. Flags that the shell runtime implements are
  // passed as BATS_ variables.
  Command origin{.directory = LogicalDirectory()};

  std::size_t jobs = 1;
  bool parallel_across_files = true;
  bool parallel_within_files = true;
  bool abort = false;
  // Whether one job may start the next tests' shells on a spare processor.
  bool start_ahead = true;
  bool virtual_time = false;
  bool strict = false;
  // Whether to warn about unenforced checks and show the values of a failed check, which bats does
  // not do.
  bool advise = true;

  // The names of the shells for files that name none. If it is empty, the shell is bash.
  std::vector<std::string> shells{};
  bool nounset = false;
  // A file that is sourced before each test file. A relative path starts at `origin.directory`.
  std::filesystem::path prelude{};

  bool live = false;
  // Shell code, and the directory in which it runs, relative to `origin.directory`.
  std::string on_failure{};
  std::filesystem::path on_failure_directory{};
  // Receives the lines of `live` and the output of `on_failure`, from several threads.
  std::function<void(const std::string&)> print_live = [](const std::string&) {};
  // If this is set, it receives the processes that outlive a shell, and they are not killed.
  std::shared_ptr<KeptProcesses> kept_processes{};

  bool show_passing_output = false;
  std::filesystem::path gather_outputs_in{};
  // The directory to create as $BATS_RUN_TMPDIR. If it is empty, whelk chooses one.
  std::filesystem::path temp_dir{};
  bool keep_temp_dir = false;
  // If it is set, it records which files each test opens.
  ReadRecorder* read_recorder = nullptr;
  // Makes the model behind whelk_cluster.
  ToolModelFactory make_model{};
};

}  // namespace whelk::bats
