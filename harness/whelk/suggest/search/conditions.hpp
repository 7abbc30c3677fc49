// Lists the conditions under which a new test could trigger a mutant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whelk/suggest/search/base_test.hpp>
#include <whelk/suggest/search/code_inputs.hpp>
#include <whelk/suggest/search/observation.hpp>

namespace whelk::suggest {

// One way in which a new test differs from an existing one.
struct Condition {
  // The end of a title, such as "when mkdir fails".
  std::string phrase{};
  // The statements that come just before the action.
  std::vector<std::string> statements{};
  // The tool that those statements break, and the name of the fault.
  std::string tool{};
  std::string fault{};
  // An assignment for the action, and the words that replace its command.
  std::string assignment{};
  std::optional<std::vector<std::string>> words{};
  // A statement for the end of the test.
  std::string clean_up{};
};

// Each list has the most likely condition first. A tool can hang only on the virtual clock.
std::vector<Condition> ToolFaults(const CodeInputs& inputs, const Candidate& candidate,
                                  bool virtual_time);
std::vector<Condition> OtherValues(const CodeInputs& inputs, const Action& action,
                                   const std::string& script_name);

std::vector<Condition> OtherFiles(const FileCheck& check, const CheckedPath& checked, bool exists);

// Whether the condition takes away an argument or a variable that may hold a path.
bool RemovesPath(const Condition& condition, const Action& action, const Observation& seen);

}  // namespace whelk::suggest
