#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <whelk/suggest/search/code_inputs.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::suggest {
namespace {

using operators::Site;

constexpr std::size_t kMostCalls = 4;
constexpr const char* kShellCommands =
    ". : [ alias bash break builtin cd continue dash declare echo enable eval exit export false "
    "getopts hash kill let local mapfile popd printf pushd pwd read readarray readonly return set "
    "sh shift shopt source test trap true type typeset ulimit umask unalias unset wait";

void AddOnce(std::vector<std::string>& list, std::string_view item) {
  if (std::ranges::count(list, item) == 0) list.emplace_back(item);
}

bool IsToolName(std::string_view word) {
  static const Regex kName("^[[:alnum:]_][[:alnum:]_.+-]*$");
  return !Contains(word, "\n") && kName.Finds(std::string(word));
}

// Skips the commands that only start another one.
ToolCall CallOf(const Site& command) {
  const std::vector<Site> words = command.Children("Args");
  ToolCall call;
  std::size_t at = 0;
  for (; at < words.size(); ++at) {
    const std::string_view word = words[at].Literal();
    if (call.is_search && !word.starts_with('-')) break;
    if (IsOneOf(word, "timeout gtimeout")) {
      call.under_timeout = true;
      for (++at; at < words.size() && words[at].Text().starts_with('-'); ++at) {
        if (IsOneOf(words[at].Text(), "-k -s --kill-after --signal")) ++at;
      }
    } else if (IsOneOf(word, "type hash which -v -V")) {
      call.is_search = true;
    } else if (!IsOneOf(word, "command env exec nice nohup") && !word.starts_with('-') &&
               !Contains(words[at].Text(), "=")) {
      break;
    }
  }
  if (at < words.size()) call.tool = words[at].Literal();
  return call;
}

bool IsInSubstitution(const Site& site) {
  return site.Is("CmdSubst") || (site.parent != nullptr && IsInSubstitution(*site.parent));
}

bool Mentions(const Site& site, std::string_view field, std::string_view variable) {
  return AnyWithin(
      site, [&](const Site& each) { return each.In(field) && each.node->value == variable; });
}

// Whether the statement assigns the variable, or writes the file that it names.
bool Produces(const Site& statement, const std::string& variable) {
  return Mentions(statement, "Name", variable) || AnyWithin(statement, [&](const Site& each) {
           if (each.In("Redirs"))
             return each.Operator().starts_with('>') && Mentions(each, "Param", variable);
           return each.Is("CallExpr") && CommandName(each) == "read" &&
                  Mentions(each, "Parts", variable);
         });
}

// Returns the largest `&&` or `||` list that has the statement as a part, or else the statement.
const SyntaxNode* ListAround(const Site& statement) {
  const bool is_part = statement.parent != nullptr && IsAndOr(*statement.parent);
  return is_part ? ListAround(*statement.parent->parent) : statement.node;
}

// Returns the conditions and the case patterns that decide whether the statement runs.
std::vector<const SyntaxNode*> ConditionsAround(const Site& statement) {
  std::vector<const SyntaxNode*> conditions;
  for (const Site* outer = statement.parent; outer != nullptr; outer = outer->parent) {
    for (const char* field : {"Cond", "Patterns", "Word"}) {
      for (const Site& each : outer->Children(field)) conditions.push_back(each.node);
    }
  }
  return conditions;
}

class InputFinder {
 public:
  explicit InputFinder(const Candidate& candidate)
      : trigger_(candidate.trigger),
        tree_(ParseShell(*candidate.mutant.source, candidate.mutant.file)),
        script_{*candidate.mutant.source, tree_.get()},
        subject_(script_) {
    bool found = false;
    Walk(script_, [&](const Site& each) {
      const bool matches = IsAboutStatus()
                               ? each.Begin() == trigger_.begin && each.In(trigger_.field) &&
                                     each.End() == trigger_.end
                               : each.Begin() == candidate.statement;
      if (!found && matches && IsStatement(each)) {
        found = true;
        is_check_ = IsPureTest(each);
        subject_ = {each.source, each.node};
        list_ = ListAround(each);
      }
      return !found;
    });
    for (const FunctionDefinition& function : Functions(*tree_)) {
      if (function.begin < subject_.Begin() && subject_.Begin() < function.end)
        inputs_.function = function;
    }
    ListEarlierStatements();
    ListTools();
  }

  CodeInputs Find() {
    if (is_check_) {
      ReadChecks();
      ReadOptionsIn({script_.source, list_});
    }
    if (IsAboutStatus() || trigger_.event == TriggerSpec::Event::kUnknown) {
      pending_.push_back(subject_.node);
    } else {
      ReadValue();
    }
    for (; !pending_.empty() && inputs_.calls.size() < kMostCalls; pending_.pop_front()) {
      if (visited_.insert(pending_.front()).second) Visit({script_.source, pending_.front()});
    }
    return inputs_;
  }

 private:
  bool IsAboutStatus() const {
    return trigger_.event == TriggerSpec::Event::kFails ||
           trigger_.event == TriggerSpec::Event::kSucceeds;
  }

  // A mutant of one value or redirection does not depend on the rest of its statement.
  void ReadValue() {
    Walk(subject_, [&](const Site& each) {
      if (each.Begin() != trigger_.begin || !each.In(trigger_.field)) return true;
      if (trigger_.event != TriggerSpec::Event::kFileExists) {
        pending_.push_back(trigger_.event == TriggerSpec::Event::kOperandsEqual ? subject_.node
                                                                                : each.node);
      } else if (!AnyWithin(subject_, operators::IsHeredoc)) {
        inputs_.checks_begin = subject_.Begin();
        inputs_.checks_end = subject_.End();
        ReadOperand(*each.Child("Word"), "-s");
      }
      return false;
    });
  }

  void ListEarlierStatements() {
    Walk(script_, [&](const Site& each) {
      if (each.Begin() >= subject_.Begin()) return false;
      if (each.Is("FuncDecl")) return each.End() > subject_.Begin();
      const auto command = IsStatement(each) ? each.Child("Cmd") : std::nullopt;
      if (!command || !IsOneOf(command->node->type, "CallExpr BinaryCmd DeclClause")) return true;
      earlier_.push_back(each.node);
      conditions_[each.node] = ConditionsAround(each);
      return each.End() > subject_.Begin();
    });
    std::ranges::reverse(earlier_);
  }

  void ListTools() {
    Walk(script_, [&](const Site& each) {
      if (each.Is("FuncDecl") && each.Child("Name"))
        functions_.emplace(each.Child("Name")->Text(), each.node);
      if (each.Is("CallExpr")) AddOnce(inputs_.tools, CallOf(each).tool);
      return true;
    });
    std::erase_if(inputs_.tools, [&](const std::string& name) {
      return functions_.contains(name) || !IsToolName(name) || IsOneOf(name, kShellCommands);
    });
  }

  std::vector<Site> ProducersOf(const std::string& variable) const {
    std::vector<Site> producers;
    for (const SyntaxNode* node : earlier_) {
      const Site statement{script_.source, node};
      if (variable == "?" ? producers.empty() : Produces(statement, variable))
        producers.push_back(statement);
    }
    return producers;
  }

  void Visit(const Site& code) {
    Walk(code, [&](const Site& each) {
      if (each.Is("CallExpr")) AddCalls(each);
      if (each.In("Param") && (each.node->value != "?" || code.node == subject_.node)) {
        for (const Site& producer : ProducersOf(each.node->value))
          pending_.push_back(producer.node);
      }
      return true;
    });
  }

  void AddCalls(const Site& command) {
    const ToolCall call = CallOf(command);
    // Code that keeps the result of a search, as in `tool=$(type -p gsed sed)`, then runs the tool.
    if (call.is_search && IsInSubstitution(command)) {
      for (const Site& word : command.Children("Args")) {
        if (word.Literal() != "which") AddCall({std::string(word.Literal())});
      }
    }
    AddCall(call);
  }

  void AddCall(const ToolCall& call) {
    const auto [first, last] = functions_.equal_range(call.tool);
    for (auto function = first; function != last; ++function) pending_.push_back(function->second);
    const bool is_known = std::ranges::any_of(inputs_.calls, [&](const ToolCall& other) {
      return other.tool == call.tool && other.is_search == call.is_search;
    });
    if (first == last && !is_known && IsToolName(call.tool) && !IsOneOf(call.tool, kShellCommands))
      inputs_.calls.push_back(call);
  }

  void ReadChecks() {
    inputs_.checks_begin = subject_.Begin();
    inputs_.checks_end = subject_.End();
    std::string_view flag;
    Walk(subject_, [&](const Site& each) {
      if (each.In("Redirs") || (IsStatement(each) && IsProgramSearch(each))) return false;
      if (each.Is("UnaryTest")) flag = each.Text().substr(0, 2);
      if (!each.Is("Word") && !each.In("Args")) return true;
      ReadOperand(each, flag);
      flag = each.Text();
      return false;
    });
  }

  void ReadOperand(const Site& word, std::string_view flag) {
    const std::string_view text = word.Literal();
    if (IsOneOf(flag, "-e -f -d -s -r -w -x")) {
      if (!AnyWithin(word, [](const Site& each) { return each.Is("CmdSubst"); }))
        inputs_.files.push_back({std::string(flag), std::string(word.Text())});
    } else if (text.empty()) {
      ReadVariablesIn(word, /*is_direct=*/true);
    } else if (!IsOneOf(text,
                        "[ ] test ! = == != -n -z -a -o -e -f -d -s -r -w -x -L -t -eq -ne "
                        "-lt -le -gt -ge") ||
               IsOneOf(flag, "= == !=")) {
      AddOnce(inputs_.constants, ReplaceAll(text, "*", ""));
    }
  }

  // Follows the variable back through its assignments, and the conditions under which they run.
  void ReadVariable(const std::string& name, bool is_direct) {
    static const Regex kArgument("^[1-9#@*]$");
    static const Regex kExported("^[A-Z][A-Z0-9_]*$");
    const bool is_argument = kArgument.Finds(name);
    const bool is_exported = kExported.Finds(name) && !IsOneOf(name, "HOME IFS PATH PWD TMPDIR");
    inputs_.reads_arguments |= is_argument;
    inputs_.reads_directly |= is_direct && (is_argument || is_exported);
    if (is_exported) AddOnce(inputs_.environment_variables, name);
    if (!followed_.insert(name).second || name == "?") return;
    for (const Site& producer : ProducersOf(name)) {
      ReadVariablesIn(producer, /*is_direct=*/false);
      for (const SyntaxNode* node : conditions_.at(producer.node)) {
        const Site condition{script_.source, node};
        ReadVariablesIn(condition, /*is_direct=*/false);
        ReadOptionsIn(condition);
      }
    }
  }

  void ReadVariablesIn(const Site& code, bool is_direct) {
    Walk(code, [&](const Site& each) {
      if (each.In("Param")) ReadVariable(each.node->value, is_direct);
      return true;
    });
  }

  // Finds the `-f` in `[ "$1" = -f ]` and in the case pattern `-f)`.
  void ReadOptionsIn(const Site& condition) {
    bool is_compared = condition.In("Patterns");
    Walk(condition, [&](const Site& each) {
      if (each.Is("BinaryTest")) is_compared = true;
      if (!each.Is("Word") && !each.In("Args") && !each.In("Patterns")) return true;
      const std::string_view text = each.Literal();
      if (is_compared && text.starts_with('-'))
        AddOnce(inputs_.constants, ReplaceAll(text, "*", ""));
      is_compared = IsOneOf(text, "= ==") || (is_compared && text.empty());
      return false;
    });
  }

  TriggerSpec trigger_;
  std::shared_ptr<const SyntaxNode> tree_;
  Site script_;
  // The statement whose outcome the mutant depends on. The site has no parent.
  Site subject_;
  const SyntaxNode* list_ = nullptr;
  bool is_check_ = false;
  // The commands that come before it in its function and at the top level, the nearest first.
  std::vector<const SyntaxNode*> earlier_;
  std::map<const SyntaxNode*, std::vector<const SyntaxNode*>> conditions_;
  std::multimap<std::string, const SyntaxNode*> functions_;
  std::set<std::string> followed_;
  std::deque<const SyntaxNode*> pending_;
  std::set<const SyntaxNode*> visited_;
  CodeInputs inputs_;
};

}  // namespace

CodeInputs FindInputs(const Candidate& candidate) { return InputFinder(candidate).Find(); }

}  // namespace whelk::suggest
