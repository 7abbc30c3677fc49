// A copy of fixtures/greeter in which to run the real whelk.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <whelk/process/execute.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

class GreeterProject : public testing::Test {
 protected:
  GreeterProject() {
    std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/greeter", root);
    std::filesystem::create_directory(temp);
    environment["TMPDIR"] = temp;
    environment["WHELK"] = ProgramFolder() / "whelk";
    environment["GREETER"] = WHELK_GREETER_TESTS;
  }

  // Runs a command line in the project. $WHELK is whelk, and $GREETER the test program.
  Execution Sh(const std::string& script) const {
    return Execute({{"/bin/sh", "-c", script}, environment, root});
  }

  Execution Mutate(const std::string& flags = "") const {
    return Sh(R"(exec "$WHELK" mutate "$GREETER" )" + flags);
  }

  // Makes this the project's only mutant, called "m".
  void Declare(const std::string& find, const std::string& replace,
               const std::string& killed_by) const {
    WriteFile(root / "greet.mutants.toml",
              fmt::format("[[mutant]]\nname = 'm'\nfile = 'greet.sh'\nfind = '''{}'''\n"
                          "replace = '''{}'''\nkilled_by = [{}]\n",
                          find, replace, killed_by));
  }

  TempDir holder;
  std::filesystem::path root = holder.path() / "a project";
  std::filesystem::path temp = holder.path() / "tmp";
  Environment environment = CurrentEnvironment();
};

// Matches an Execution that ended with `code` and printed `text` on either stream.
MATCHER_P2(Exits, code, text, "") {
  *result_listener << "status " << arg.status.code << ", after\n" << arg.out << arg.err;
  return arg.status.code == code && (arg.out + arg.err).find(text) != std::string::npos;
}

}  // namespace whelk
