// What a run of .bats files is asked to do.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/process/command.hpp>
#include <whelk/process/poller.hpp>
#include <whelk/suite/shard.hpp>

namespace whelk::bats {

// The release of bats whose behaviour is followed.
inline constexpr std::string_view kVersion = "1.14.0";

struct Sources {
  // Absolute.
  std::vector<std::filesystem::path> files{};
  // Empty if there is none.
  std::filesystem::path setup_suite{};
};

// The files, and those in the folders, with the first setup_suite.bash that lies beside any.
Sources FindSources(std::span<const std::string> paths, bool recursive);

// The working directory as the shell names it, with its links unresolved.
std::filesystem::path LogicalDirectory();

struct Filters {
  // Extended regular expressions over the title. An empty one is no filter.
  std::string matching{};
  std::string not_matching{};
  // Alternatives, each a list such as "a,!b".
  std::vector<std::string> tags{};
  // "failed", "passed", "missed", or empty.
  std::string status{};
  // Of what the others leave.
  Shard shard{};
};

struct Options {
  Sources sources{};
  Filters filters{};

  // Where tests start from. Flags that the shell runtime acts on are BATS_ variables in it.
  Command origin{.directory = LogicalDirectory()};

  std::size_t jobs = 1;
  bool parallel_across_files = true;
  bool parallel_within_files = true;
  bool abort = false;
  // Whether one job may start the next tests' shells on a spare processor.
  bool start_ahead = true;
  bool virtual_time = false;
  bool strict = false;
  // Whether to warn of unenforced checks, which bats does not.
  bool advise = true;

  bool show_passing_output = false;
  std::filesystem::path gather_outputs_in{};
  // To be made for $BATS_RUN_TMPDIR, if given.
  std::filesystem::path temp_dir{};
  bool keep_temp_dir = false;
};

}  // namespace whelk::bats
