// Runs .bats text with the real whelk.
#pragma once

#include <string>

#include "../scratch_project.hpp"

namespace whelk {

class BatsProject : public ScratchProject {
 protected:
  // Saves `text` as t.bats, without the newline that may open it.
  void Given(std::string_view text) const {
    Write("t.bats", text.substr(text.starts_with('\n') ? 1 : 0));
  }

  Execution Whelk(const std::string& args) const { return Sh(R"(exec "$WHELK" run )" + args); }

  Execution Bats(std::string_view text, const std::string& flags = "") const {
    Given(text);
    return Whelk(flags + " t.bats");
  }

  std::string Read(const std::string& name) const { return ReadFile(root / name); }
};

// Every test passed, and there was no warning.
MATCHER(PassesQuietly, "") {
  return arg.status.code == 0 && arg.out.find("ok 1") != std::string::npos && arg.err.empty();
}

}  // namespace whelk
