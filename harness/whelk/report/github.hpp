// The workflow commands that GitHub Actions reads from a job's output.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whelk {

bool InGithubActions();

// One line, such as "::warning file=a.sh,line=3::MESSAGE", whatever the values hold.
std::string WorkflowCommand(std::string_view name,
                            const std::vector<std::pair<std::string, std::string>>& properties,
                            std::string_view message);

// Printable lines in which GitHub finds no command: a character of each that it would find is
// written as \xNN.
std::string WithoutWorkflowCommands(std::string_view printable);

}  // namespace whelk
