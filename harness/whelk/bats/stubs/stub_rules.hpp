// The stubs and expectations of one .bats test: whelk_stub and whelk_expect.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/stubs/tool_lookup.hpp>
#include <whelk/bats/stubs/tool_model.hpp>
#include <whelk/process/shell_table.hpp>
#include <whelk/sandbox/reply.hpp>

namespace whelk::bats {

class StubRules {
 public:
  // Returns what the user must write to add a rule with these quoted arguments.
  using RuleSyntax = std::function<std::string(const std::string& arguments)>;

  // `shell` is the test's shell, which runs the code of --run.
  StubRules(const ShellInfo& shell, RuleSyntax syntax)
      : shell_(shell), syntax_(std::move(syntax)) {}

  // Lets the model answer the calls of its tools that no rule takes, and allows --fault for them.
  void UseModel(std::shared_ptr<const ToolModel> model);

  // Adds a rule from the arguments of whelk_stub or whelk_expect. Returns the tool's name, or
  // throws an Error.
  std::string Add(std::span<const std::string> args, bool expected, const ToolLookup& lookup);

  // Whether the tool has an expectation.
  bool Expects(const std::string& tool) const;

  // Whether any rule for the tool has --read-stdin.
  bool ReadsStdin(const std::string& tool) const { return readers_.contains(tool); }

  // A call goes to the first matching expectation that has calls left. If no expectation matches,
  // the call goes to the first matching stub with --times that has calls left, or else to the last
  // matching stub without --times. Any other call goes to the model, or else fails the test.
  Reply Answer(const Call& call);

  // Returns lines that describe unexpected calls and unmet expectations.
  std::vector<std::string> Verify(const Journal& journal) const;

  // Returns a sentence for each stub with --fault that answered no call.
  std::vector<std::string> DescribeUnusedFaults() const;

 private:
  struct Rule {
    std::string tool{};
    // If absent, any arguments match.
    std::optional<std::vector<std::string>> globs{};
    Responder responder{};
    bool expected = false;
    // Whether the rule gives the model a fault.
    bool is_fault = false;
    // The number of calls that an expectation needs, or the most that a stub answers.
    std::optional<std::size_t> times{};
    std::size_t calls = 0;

    bool Matches(const Call& call) const;
    std::string Describe() const;
  };

  // Returns the rule that answers `call`, or null.
  Rule* Choose(const Call& call);
  Reply RejectUnexpected(const Call& call);
  Reply RejectUnanswered(const Call& call, const std::string& reason);

  const ShellInfo& shell_;
  RuleSyntax syntax_;
  std::shared_ptr<const ToolModel> model_;
  std::map<std::string, Responder> modelled_tools_;
  std::vector<Rule> rules_;
  std::set<std::string> readers_;
  std::set<std::string> recursions_;
  std::vector<std::string> unexpected_calls_;
};

}  // namespace whelk::bats
