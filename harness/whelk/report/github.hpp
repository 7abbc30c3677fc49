// Formats and escapes the workflow commands that GitHub Actions reads from a job's output.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whelk {

bool InGithubActions();

// Returns the path by which an annotation names `file`: relative to `workspace` if the file is
// inside it, else to `root`.
std::string WorkspacePath(const std::filesystem::path& file, const std::filesystem::path& workspace,
                          const std::filesystem::path& root);

// Returns exactly one line, such as "::warning file=a.sh,line=3::MESSAGE", whatever the values
// contain.
std::string WorkflowCommand(std::string_view name,
                            const std::vector<std::pair<std::string, std::string>>& properties,
                            std::string_view message);

// Returns the same lines with one character of each workflow command written as \xNN, so that
// GitHub ignores the command.
std::string WithoutWorkflowCommands(std::string_view printable);

}  // namespace whelk
