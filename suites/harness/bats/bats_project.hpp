// A fixture that runs .bats text with the real whelk program.
#pragma once

#include <string>

#include "../scratch_project.hpp"

namespace whelk {

class BatsProject : public ScratchProject {
 protected:
  // Saves `text` as t.bats, without a leading newline.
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

// Matches a run in which every test passed and there was no warning.
MATCHER(PassesQuietly, "") {
  return arg.status.code == 0 && arg.out.find("ok 1") != std::string::npos && arg.err.empty();
}

}  // namespace whelk
