// Probes that tell which command of a script started a program. A coverage probe runs before a
// whole pipeline, so these are assignments before each command, which its environment then carries.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <whelk/support/environment.hpp>
#include <whelk/syntax/insertions.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {

class CallProbes {
 public:
  struct Site {
    std::string file{};
    std::size_t line = 0;
    // The words of the command that need no expansion.
    std::set<std::string> names{};
    // Whether the command passes on the arguments of its function or script.
    bool forwards = false;
  };

  struct Origin {
    // The innermost probed command that was running.
    const Site* site = nullptr;
    // Whether that command made the call itself, rather than through code that has no probes.
    bool direct = false;
    // If `site` gets the tool's name from a variable, or its arguments from "$@", the enclosing
    // command that spells them out.
    const Site* caller = nullptr;
  };

  // Returns `source` with probes, or unchanged if it cannot be parsed. `file` names it in a Site.
  const std::string& Probed(const std::string& file, const std::string& source);

  // Reads the probes in the environment of a call to `tool`. Probed invalidates the result.
  Origin OriginOf(const std::string& tool, const Environment& environment) const;

  // Why the first source that could not be parsed has no probes.
  const std::string& problem() const { return problem_; }

 private:
  struct Code;
  void ProbeCode(Code code, std::size_t size, Insertions& insertions);
  void Visit(const Code& code, const SyntaxNode& node, Insertions& insertions);
  void ProbeCommand(const Code& code, const SyntaxNode& command, Insertions& insertions);

  std::map<std::pair<std::string, std::string>, std::string> probed_;
  std::vector<Site> sites_;
  std::set<std::string> functions_;
  std::string problem_;
};

}  // namespace whelk
