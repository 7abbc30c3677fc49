// Describes a command to start and its exit status, and looks up programs and variables.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/support/environment.hpp>

namespace whelk {

// Returns the environment variables of this process.
Environment CurrentEnvironment();

// Returns the value of `name`, or `otherwise` if the variable is unset or empty.
std::string Lookup(const Environment& environment, std::string_view name,
                   std::string_view otherwise = "");

// Returns the absolute path of the first executable file called `name` on this process's PATH.
std::optional<std::filesystem::path> FindProgram(std::string_view name);

// Like FindProgram, but throws an Error that ends with `advice` if there is no such program.
std::filesystem::path RequireProgram(std::string_view name, std::string_view advice);

struct Command {
  // argv[0] must be a path, because PATH is not searched.
  std::vector<std::string> argv{};
  Environment environment = CurrentEnvironment();
  // The working directory. If it is empty, the command inherits the directory of this process.
  std::filesystem::path directory{};
  // Maps each descriptor number of the command to a descriptor of this process. The command
  // inherits no others. Any of 0, 1 and 2 that is missing here is /dev/null.
  std::map<int, int> descriptors{};
  // The command always gets a new process group. If the command is not the leader of that group,
  // `kill -- -$$` fails.
  bool leads_group = true;
};

struct ExitStatus {
  // The status as a shell reports it: 128 plus the signal, if a signal ended the command.
  int code = 0;
  int signal = 0;

  // Converts a status from waitpid(2).
  static ExitStatus FromNative(int status);
};

}  // namespace whelk
