#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

Environment CurrentEnvironment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) {
      environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return environment;
}

std::string Lookup(const Environment& environment, std::string_view name,
                   std::string_view otherwise) {
  const auto found = environment.find(name);
  return found == environment.end() || found->second.empty() ? std::string(otherwise)
                                                             : found->second;
}

std::optional<fs::path> FindProgram(std::string_view name) {
  const char* search = std::getenv("PATH");
  for (const std::string& directory : Split(search != nullptr ? search : "/usr/bin:/bin", ':')) {
    const fs::path candidate = fs::path(directory) / name;
    std::error_code unreadable;
    if (::access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate, unreadable)) {
      return fs::absolute(candidate);
    }
  }
  return std::nullopt;
}

fs::path RequireProgram(std::string_view name, std::string_view advice) {
  if (auto found = FindProgram(name)) return *found;
  throw Error(fmt::format("{} is not on PATH; {}", name, advice));
}

ExitStatus ExitStatus::FromNative(int status) {
  if (WIFSIGNALED(status)) return {.code = 128 + WTERMSIG(status), .signal = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

}  // namespace whelk
