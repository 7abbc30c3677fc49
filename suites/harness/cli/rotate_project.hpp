// A copy of fixtures/rotate in which to generate mutants.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "../scratch_project.hpp"

namespace whelk {

class RotateProject : public ScratchProject {
 protected:
  RotateProject() {
    std::filesystem::copy(WHELK_SOURCE_DIR "/fixtures/rotate", root,
                          std::filesystem::copy_options::recursive);
    Write("whelk.toml", "[mutate]\ntests = ['test']\nmin_timeout = 1\n");
  }

  // The fixtures are harmless, so these tests also run where there is no confinement.
  Execution Mutate(const std::string& flags) const {
    return Sh(R"(exec "$WHELK" mutate --unconfined --json ../r.json )" + flags);
  }

  // Writes this library and these tests into the project, and mutates the library.
  Execution MutateOwn(const std::string& library, const std::string& tests,
                      const std::string& flags = "") const {
    Write("own.sh", library);
    Write("own.bats", tests);
    return Mutate("--generate own.sh own.bats " + flags);
  }

  // Returns the mutants of a report, each with a "file" key and without its duration.
  std::vector<nlohmann::json> Mutants(const std::string& report = "../r.json") const {
    std::vector<nlohmann::json> mutants;
    const auto json = nlohmann::json::parse(ReadFile(root / report));
    for (const auto& [name, file] : json.at("files").items()) {
      for (nlohmann::json mutant : file.at("mutants")) {
        mutant["file"] = name;
        mutant.erase("duration");
        mutants.push_back(mutant);
      }
    }
    return mutants;
  }

  // The last run's mutant that deletes the command on a line.
  nlohmann::json Deleting(int line) const {
    for (const nlohmann::json& mutant : Mutants()) {
      if (mutant["mutatorName"] == "delete-command" &&
          mutant["location"]["start"]["line"] == line) {
        return mutant;
      }
    }
    throw std::runtime_error("no mutant deletes line " + std::to_string(line));
  }
};

}  // namespace whelk
