// Combines the command line of `whelk run` with its defaults, and checks the result.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/options.hpp>
#include <whelk/support/error.hpp>

#include "../cluster_model.hpp"

namespace whelk {

// An Error after which the usage is printed.
class UsageError : public Error {
 public:
  // `advice` is a line that only `whelk run` prints, because `bats` has the messages of bats.
  explicit UsageError(const std::string& message, const std::string& advice = {})
      : Error(message), advice_(advice) {}

  const char* advice() const { return advice_.what(); }

 private:
  // Unlike a string, an exception can be copied without throwing.
  Error advice_;
};

struct RunFlags {
  bats::Options options{.make_model = MakeClusterModel};
  std::vector<std::string> paths;
  std::vector<std::string> test_commands;
  std::string formatter;
  std::string report_formatter;
  std::filesystem::path report_directory;
  std::filesystem::path coverage_directory;
  std::optional<double> min_coverage;
  // The given flags that a command needs in order to repeat a failure.
  std::vector<std::string> rerun_flags;
  std::optional<std::string> changed_since;
  std::optional<std::uint64_t> shuffle_seed;
  std::size_t repetitions = 1;
  // whelk was called under the name bats.
  bool as_bats = false;
  bool watch = false;
  bool update_snapshots = false;
  bool list = false;
  bool help = false;
  bool version = false;
  bool count = false;
  bool allow_empty = false;
  bool recursive = false;
  bool timing = false;
};

// Also reads the defaults in the environment and, unless `as_bats` is set, in whelk.toml, and finds
// the test files.
RunFlags ParseRunFlags(std::span<const std::string> args, bool as_bats);

}  // namespace whelk
