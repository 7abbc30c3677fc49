// An empty project in which to run the real whelk.
#pragma once

#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <whelk/process/execute.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

class ScratchProject : public testing::Test {
 protected:
  ScratchProject() {
    std::filesystem::create_directory(root);
    std::filesystem::create_directory(temp);
    // The caller's other variables are removed, so that every machine gives the same results.
    std::erase_if(environment, [](const auto& variable) {
      return !variable.first.ends_with("PATH") && !variable.first.ends_with("SAN_OPTIONS") &&
             !variable.first.starts_with("WHELK_");
    });
    environment["HOME"] = holder.path();
    environment["LANG"] = "C.UTF-8";
    environment["TMPDIR"] = temp;
    environment["XDG_CACHE_HOME"] = holder.path() / "cache";
    environment["WHELK"] = ProgramDirectory() / "whelk";
  }

  // Runs a command line in the project. $WHELK is whelk.
  Execution Sh(const std::string& script) const {
    return Execute({{"/bin/sh", "-c", script}, environment, root},
                   {.time_limit = std::chrono::minutes(2)});
  }

  void Write(const std::string& name, std::string_view content) const {
    WriteFile(root / name, content);
  }

  TempDir holder;
  std::filesystem::path root = holder.path() / "a project";
  std::filesystem::path temp = holder.path() / "tmp";
  Environment environment = CurrentEnvironment();
};

inline void PrintTo(const Execution& run, std::ostream* out) {
  *out << "status " << run.status.code << ", after\n" << run.out << run.err;
}

// Matches an Execution that ended with `code` and printed `text` on either stream.
MATCHER_P2(Exits, code, text, "") {
  return arg.status.code == code && (arg.out + arg.err).find(text) != std::string::npos;
}

}  // namespace whelk
