// A copy of fixtures/greeter in which to run the real whelk.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "../scratch_project.hpp"

namespace whelk {

// $GREETER is the test program.
class GreeterProject : public ScratchProject {
 protected:
  GreeterProject() {
    std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/greeter", root);
    environment["GREETER"] = WHELK_GREETER_TESTS;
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
};

}  // namespace whelk
