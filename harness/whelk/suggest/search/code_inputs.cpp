#include <algorithm>
#include <deque>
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
      }
      return !found;
    });
    for (const FunctionDefinition& function : Functions(*tree_)) {
      if (function.begin < subject_.Begin() && subject_.Begin() < function.end)
        inputs_.function = function;
    }
    ListEarlierStatements();
  }

  CodeInputs Find() {
    if (is_check_) ReadChecks();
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
      return each.End() > subject_.Begin();
    });
    std::ranges::reverse(earlier_);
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
      if (each.Is("CallExpr")) AddCall(CallOf(each));
      if (each.In("Param") && (each.node->value != "?" || code.node == subject_.node)) {
        for (const Site& producer : ProducersOf(each.node->value))
          pending_.push_back(producer.node);
      }
      return true;
    });
  }

  void AddCall(const ToolCall& call) {
    bool is_function = false;
    Walk(script_, [&](const Site& each) {
      if (each.Is("FuncDecl") && each.Child("Name") && each.Child("Name")->Text() == call.tool) {
        is_function = true;
        pending_.push_back(each.node);
      }
      return !each.Is("CallExpr");
    });
    const bool is_known = std::ranges::any_of(inputs_.calls, [&](const ToolCall& other) {
      return other.tool == call.tool && other.is_search == call.is_search;
    });
    if (!is_function && !is_known && IsToolName(call.tool) && !IsOneOf(call.tool, kShellCommands))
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
      Walk(word, [&](const Site& each) {
        if (each.In("Param")) ReadVariable(each.node->value);
        return true;
      });
    } else if (!IsOneOf(text,
                        "[ ] test ! = == != -n -z -a -o -e -f -d -s -r -w -x -L -t -eq -ne "
                        "-lt -le -gt -ge") ||
               IsOneOf(flag, "= == !=")) {
      AddOnce(inputs_.constants, ReplaceAll(text, "*", ""));
    }
  }

  void ReadVariable(const std::string& name) {
    static const Regex kArgument("^[1-9#@*]$");
    static const Regex kExported("^[A-Z][A-Z0-9_]*$");
    const auto is_argument = [](const Site& each) {
      return each.In("Param") && kArgument.Finds(each.node->value);
    };
    const auto copies_argument = [&](const Site& each) { return AnyWithin(each, is_argument); };
    if (kArgument.Finds(name) || std::ranges::any_of(ProducersOf(name), copies_argument))
      inputs_.reads_arguments = true;
    if (kExported.Finds(name) && !IsOneOf(name, "HOME PATH PWD TMPDIR"))
      AddOnce(inputs_.environment_variables, name);
  }

  TriggerSpec trigger_;
  std::shared_ptr<const SyntaxNode> tree_;
  Site script_;
  // The statement whose outcome the mutant depends on. The site has no parent.
  Site subject_;
  bool is_check_ = false;
  // The commands that come before it in its function and at the top level, the nearest first.
  std::vector<const SyntaxNode*> earlier_;
  std::deque<const SyntaxNode*> pending_;
  std::set<const SyntaxNode*> visited_;
  CodeInputs inputs_;
};

}  // namespace

CodeInputs FindInputs(const Candidate& candidate) { return InputFinder(candidate).Find(); }

}  // namespace whelk::suggest
