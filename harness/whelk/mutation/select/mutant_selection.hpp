// Builds the list of named and generated mutants for a run, and applies the command line's filters.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/mutation/select/mutants_file.hpp>
#include <whelk/mutation/select/placement.hpp>
#include <whelk/syntax/operator_set.hpp>
#include <whelk/syntax/triggers/trigger_spec.hpp>

namespace whelk {

// A mutant that has been selected for a run.
struct Candidate {
  Mutant mutant{};
  // The verdict, if it is known without running any test.
  std::optional<StaticVerdict> static_verdict{};
  // The tests that must kill a named mutant.
  std::vector<std::string> killed_by{};
  // Whether the request's operators leave this mutant out. SelectMutants returns no such mutant.
  bool excluded = false;
  // For a generated mutant, the offset of the statement that a test must reach.
  std::size_t statement = 0;
  TriggerSpec trigger{};
};

struct SelectionRequest {
  std::filesystem::path root{};
  std::vector<NamedMutant> named{};
  // The files or directories to generate mutants in, as the user gave them.
  std::vector<std::filesystem::path> sources{};
  // Each of these is a filter, unless it is empty or absent.
  std::vector<std::string> only{};
  std::vector<std::string> functions{};
  std::optional<std::map<std::filesystem::path, std::set<std::size_t>>> changed_lines{};
  // The operators do not apply to named mutants, or to the mutants in `only`.
  OperatorSet operators{};
  // Receives a line for each statement of a source that cannot be mutated.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
};

// Returns the named mutants and then the generated ones. Throws an Error if a name or a function
// matches nothing.
std::vector<Candidate> SelectMutants(const SelectionRequest& request);

}  // namespace whelk
