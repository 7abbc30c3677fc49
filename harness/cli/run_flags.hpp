// The command line of `whelk run`.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/options.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

// An Error that the usage text should follow.
class UsageError : public Error {
 public:
  using Error::Error;
};

struct RunFlags {
  bats::Options options;
  std::vector<std::string> paths;
  std::string formatter;
  std::string report_formatter;
  std::filesystem::path report_folder;
  std::filesystem::path coverage_folder;
  bool help = false;
  bool version = false;
  bool count = false;
  bool allow_empty = false;
  bool recursive = false;
  bool timing = false;
};

// Also takes the defaults that bats takes from the environment, and finds the files.
RunFlags ParseRunFlags(std::span<const std::string> args);

std::string RunUsage(std::string_view command);

}  // namespace whelk
