// Which mutants a run has: named and generated, narrowed by the command line.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/mutation/select/mutants_file.hpp>
#include <whelk/mutation/select/placement.hpp>

namespace whelk {

struct Candidate {
  Mutant mutant{};
  // Its verdict, if that takes no test.
  std::optional<Defect> defect{};
  // Of a named mutant.
  std::vector<std::string> killed_by{};
  // Of a generated one: where the statement begins that a test must reach.
  std::size_t statement = 0;
};

struct SelectionRequest {
  std::filesystem::path root{};
  std::vector<NamedMutant> named{};
  // Files or folders to generate mutants in, as the user gave them.
  std::vector<std::filesystem::path> sources{};
  // Each narrows the choice, unless it is empty or absent.
  std::vector<std::string> only{};
  std::vector<std::string> functions{};
  std::optional<std::map<std::filesystem::path, std::set<std::size_t>>> changed_lines{};
};

// The named mutants, then the generated ones. A name or function that matches nothing is an Error.
std::vector<Candidate> SelectMutants(const SelectionRequest& request);

}  // namespace whelk
