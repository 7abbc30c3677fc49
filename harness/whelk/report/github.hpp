// Formats and escapes the workflow commands that GitHub Actions reads from a job's output.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whelk {

bool InGithubActions();

// Returns exactly one line, such as "::warning file=a.sh,line=3::MESSAGE", whatever the values
// contain.
std::string WorkflowCommand(std::string_view name,
                            const std::vector<std::pair<std::string, std::string>>& properties,
                            std::string_view message);

// Returns the same lines with one character of each workflow command written as \xNN, so that
// GitHub ignores the command.
std::string WithoutWorkflowCommands(std::string_view printable);

}  // namespace whelk
