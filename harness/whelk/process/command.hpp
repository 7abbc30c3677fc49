// What to start, and how it ended.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/support/environment.hpp>

namespace whelk {

// This process's own variables.
Environment CurrentEnvironment();

// The value of `name`, or `otherwise` when it is unset or empty.
std::string Lookup(const Environment& environment, std::string_view name,
                   std::string_view otherwise = "");

// The absolute path of the first executable file called `name` on this process's PATH.
std::optional<std::filesystem::path> FindProgram(std::string_view name);

// As FindProgram, but throws an Error that ends in `advice`.
std::filesystem::path RequireProgram(std::string_view name, std::string_view advice);

struct Command {
  // argv[0] is a path: no search is made.
  std::vector<std::string> argv{};
  Environment environment = CurrentEnvironment();
  // Empty for this process's own.
  std::filesystem::path directory{};
  // The command's descriptor numbers, each mapped to one of ours. It inherits no others, and any
  // of 0, 1 and 2 that is left out is /dev/null.
  std::map<int, int> descriptors{};
  // It has a process group of its own either way. If not as its leader, `kill -- -$$` fails.
  bool leads_group = true;
};

struct ExitStatus {
  // As a shell reports it: 128 plus the signal, if there was one.
  int code = 0;
  int signal = 0;

  // From what waitpid(2) stores.
  static ExitStatus FromNative(int status);
};

}  // namespace whelk
