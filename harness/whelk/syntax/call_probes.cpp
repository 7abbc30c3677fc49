#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/call_probes.hpp>

namespace whelk {
namespace {

// The numbers of the running commands, outermost first, and the words of the innermost one.
constexpr const char* kSitesVariable = "_whelk_sites";
constexpr const char* kWordsVariable = "_whelk_words";

// These start no program, and an assignment before some of them would outlast the command.
constexpr const char* kUnprobedBuiltins =
    ". : [ alias break builtin cd continue echo eval exit export getopts jobs local printf read "
    "readonly return set shift source test times trap unset wait";

bool IsPlainWord(const std::string& word) {
  static const Regex kPlain(R"(^(\\?[[:alnum:]_./+-]+|"[[:alnum:]_./+-]+"|'[[:alnum:]_./+-]+')$)");
  return !Contains(word, "\n") && kPlain.Finds(word);
}

// Whether the word is only variables and plain text, so that expanding it again has no effect.
bool IsRepeatableWord(const std::string& word) {
  static const Regex kVariables(
      R"(^("|[[:alnum:]_./+-]|\$[[:alnum:]_@*]|)"
      R"(\$\{([[:alnum:]_]+|[@*])(\[[@*]\])?(:?-[[:alnum:]_./-]*)?\})+$)");
  return !Contains(word, "\n") && std::ranges::count(word, '"') % 2 == 0 && kVariables.Finds(word);
}

// Returns the last component of each path in `text`.
std::vector<std::string> ProgramNamesIn(std::string text) {
  const auto separates = [](unsigned char c) {
    return std::isalnum(c) == 0 &&
           std::string_view("_./+-").find(static_cast<char>(c)) == std::string_view::npos;
  };
  std::ranges::replace_if(text, separates, ' ');
  std::vector<std::string> names;
  for (const std::string& word : Split(text, ' ')) {
    if (!word.empty()) names.emplace_back(BaseName(word));
  }
  return names;
}

}  // namespace

// A script, or the quoted code of a `trap` or an `eval` in it.
struct CallProbes::Code {
  const std::string& file;
  std::string_view source;
  // Where the code starts in `source`.
  std::size_t base = 0;
  // The offsets of commands before which an assignment would be wrong.
  std::set<std::size_t> excluded{};

  std::string TextOf(const SyntaxNode& node) const {
    return std::string(source.substr(base + node.begin, node.end - node.begin));
  }
};

const std::string& CallProbes::Probed(const std::string& file, const std::string& source) {
  const auto [entry, added] = probed_.try_emplace({file, source}, source);
  if (added && !Contains(source, fmt::format(" {}=", kSitesVariable))) {
    Insertions insertions;
    ProbeCode({file, source}, source.size(), insertions);
    entry->second = WithInsertions(source, insertions);
  }
  return entry->second;
}

void CallProbes::ProbeCode(Code code, std::size_t size, Insertions& insertions) {
  const std::string_view text = code.source.substr(code.base, size);
  try {
    const auto tree = ParseShell(text, code.file);
    for (const RefusedStatement& refused : RefusedStatements(text, code.file))
      code.excluded.insert(refused.begin);
    for (const FunctionDefinition& function : Functions(*tree)) functions_.insert(function.name);
    Visit(code, *tree, insertions);
  } catch (const Error& error) {
    if (problem_.empty() && code.base == 0) problem_ = error.what();
  }
}

void CallProbes::Visit(const Code& code, const SyntaxNode& node, Insertions& insertions) {
  if (node.type == "CallExpr" && !code.excluded.contains(node.begin))
    ProbeCommand(code, node, insertions);
  // Within backquotes, a backslash makes shfmt's offsets differ from the source's.
  if (node.type == "CmdSubst" && code.source[code.base + node.begin] == '`' &&
      Contains(code.TextOf(node), "\\"))
    return;
  for (const SyntaxNode& child : node.children) {
    if (node.type == "TimeClause") {
      // In dash, `time` is a program, which would take an assignment for its command.
      Code timed = code;
      timed.excluded.insert(child.begin);
      Visit(timed, child, insertions);
    } else {
      Visit(code, child, insertions);
    }
  }
}

void CallProbes::ProbeCommand(const Code& code, const SyntaxNode& command, Insertions& insertions) {
  std::vector<const SyntaxNode*> words;
  for (const SyntaxNode& child : command.children) {
    if (child.field == "Args") words.push_back(&child);
  }
  if (words.empty()) return;
  const std::string name = code.TextOf(*words[0]);
  if (IsOneOf(name, "trap eval") && words.size() > 1 && (name == "trap" || words.size() == 2)) {
    const std::string quoted = code.TextOf(*words[1]);
    if (quoted.starts_with('\'') && quoted.find('\'', 1) == quoted.size() - 1) {
      ProbeCode({code.file, code.source, code.base + words[1]->begin + 1}, quoted.size() - 2,
                insertions);
    }
  }
  if (IsOneOf(name, kUnprobedBuiltins) || (name == "exec" && words.size() == 1)) return;

  Site site{code.file, LineAt(code.source, code.base + words[0]->begin)};
  std::string repeated;
  for (const SyntaxNode* word : words) {
    const std::string text = code.TextOf(*word);
    const bool plain = IsPlainWord(text);
    if (plain) site.names.insert(ProgramNamesIn(text).front());
    site.forwards = site.forwards || IsOneOf(text, R"("$@" "${@}" $@ $*)");
    // The underscore keeps the place of a word that cannot be repeated.
    repeated += ',' + (plain || IsRepeatableWord(text) ? text : "_");
  }
  insertions.emplace(code.base + command.begin,
                     fmt::format("{0}=${{{0}-}},{1} {2}={3} ", kSitesVariable, sites_.size(),
                                 kWordsVariable, repeated));
  sites_.push_back(std::move(site));
}

CallProbes::Origin CallProbes::OriginOf(const std::string& tool,
                                        const Environment& environment) const {
  std::vector<const Site*> running;
  for (const std::string& field : Split(Lookup(environment, kSitesVariable), ',')) {
    const std::size_t number = ParseNumber<std::size_t>(field).value_or(sites_.size());
    if (number < sites_.size()) running.push_back(&sites_[number]);
  }
  if (running.empty()) return {};

  // Code without probes inherits those of the command that runs it. That command then lacks the
  // tool's name, or calls a function, whose own commands would have had their own probes.
  const std::vector<std::string> words = ProgramNamesIn(Lookup(environment, kWordsVariable));
  Origin origin{running.back()};
  origin.direct = std::ranges::count(words, tool) > 0 &&
                  (words.front() == tool || !functions_.contains(words.front()));
  const auto naming = std::find_if(running.rbegin(), running.rend(),
                                   [&](const Site* site) { return site->names.contains(tool); });
  const auto spelling =
      std::find_if(naming, running.rend(), [](const Site* site) { return !site->forwards; });
  const auto caller = spelling == running.rend() ? naming : spelling;
  if (origin.direct && caller != running.rbegin() && caller != running.rend())
    origin.caller = *caller;
  return origin;
}

}  // namespace whelk
