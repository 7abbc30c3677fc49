// Lists the conditions under which a new test could trigger a mutant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whelk/suggest/search/base_test.hpp>
#include <whelk/suggest/search/code_inputs.hpp>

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
};

// Each list has the most likely condition first. A tool can hang only on the virtual clock.
std::vector<Condition> ToolFaults(const CodeInputs& inputs, const Candidate& candidate,
                                  bool virtual_time);
std::vector<Condition> OtherValues(const CodeInputs& inputs, const Action& action,
                                   const std::string& script_name);

// `path` is the value of the check's word, with references.
std::vector<Condition> OtherFiles(const FileCheck& check, const std::string& path, bool exists);

}  // namespace whelk::suggest
