// A copy of fixtures/sweep in which to run `whelk sweep`.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include <whelk/process/confine/confinement.hpp>

#include "../scratch_project.hpp"

namespace whelk {

class SweepCommand : public ScratchProject {
 protected:
  SweepCommand() {
    std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/sweep", root);
    environment["PATH"] = root.string() + ':' + environment["PATH"];
  }

  // The scripts are harmless, so these tests also run where there is no confinement.
  Execution Sweep(const std::string& args, const std::string& directory = ".") const {
    return Sh("cd " + directory + R"( && exec "$WHELK" sweep --json "$HOME/r.json" )" +
              (confined ? "" : "--unconfined ") + args);
  }

  nlohmann::json Report() const { return nlohmann::json::parse(ReadFile(root / "../r.json")); }

  bool confined = !Confinement::Detect()->name().empty();
};

}  // namespace whelk
