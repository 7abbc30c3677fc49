#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/insertions.hpp>
#include <whelk/syntax/operators/site.hpp>
#include <whelk/syntax/probes.hpp>

namespace whelk {
namespace {

using Names = std::set<std::string, std::less<>>;

bool IsInStatementList(const SyntaxNode& node) {
  return node.type.empty() && (node.field == "Stmts" || node.field == "Cond" ||
                               node.field == "Then" || node.field == "Do");
}

std::string_view CommandType(const SyntaxNode& statement) {
  const auto command = std::ranges::find(statement.children, "Cmd", &SyntaxNode::field);
  return command == statement.children.end() ? std::string_view() : command->type;
}

// Whether `node` reads $_ or PIPESTATUS before any statement within it has run, directly or through
// one of the functions in `readers`. A probe would overwrite both variables.
bool ReadsVolatileState(std::string_view source, const Names& readers, const SyntaxNode& node) {
  if (node.type == "FuncDecl") return false;
  if (node.type == "CallExpr") {
    const auto name = std::ranges::find(node.children, "Args", &SyntaxNode::field);
    if (name != node.children.end() &&
        readers.contains(source.substr(name->begin, name->end - name->begin)))
      return true;
  }
  if (node.field == "Param") return node.value == "_" || node.value == "PIPESTATUS";
  if (node.type == "Lit") return node.value == "PIPESTATUS";  // Arithmetic needs no `$`.
  bool first = true;
  return std::ranges::any_of(node.children, [&](const SyntaxNode& child) {
    // A simple command on the left sets both variables again, but [[ ]] does not.
    if (child.field == "Y" && operators::IsAndOr({source, &node}) &&
        CommandType(node.children.front()) == "CallExpr")
      return false;
    return (!IsInStatementList(child) || std::exchange(first, false)) &&
           ReadsVolatileState(source, readers, child);
  });
}

// Adds the functions that read $_ or PIPESTATUS when they start. Returns whether any was added.
bool AddReaders(std::string_view source, const SyntaxNode& node, Names& readers) {
  bool added = false;
  if (node.type == "FuncDecl") {
    const auto name = std::ranges::find(node.children, "Name", &SyntaxNode::field);
    const auto body = std::ranges::find(node.children, "Body", &SyntaxNode::field);
    added = name != node.children.end() && body != node.children.end() &&
            ReadsVolatileState(source, readers, *body) && readers.insert(name->value).second;
  }
  for (const SyntaxNode& child : node.children) added |= AddReaders(source, child, readers);
  return added;
}

// Wraps `marks` in code that restores `$?`. On the left of `&&`, this does not trigger errexit. The
// common statuses 0 and 1 need no subshell.
std::string KeepingStatus(const std::string& marks) {
  return fmt::format(
      R"({{ _whelk=$?; {}case $_whelk in (0) ;; (1) ! : ;; (*) (exit "$_whelk") ;; esac; }})",
      marks);
}

}  // namespace

Probes::Probes(std::string source, const std::filesystem::path& file)
    : source_(std::move(source)), name_(file.filename()), tree_(ParseShell(source_, file)) {
  const auto first = std::ranges::find_if(tree_->children, IsInStatementList);
  sites_.resize(2, {first == tree_->children.end() ? std::string::npos : first->begin});
  while (AddReaders(source_, *tree_, state_readers_)) {
  }
  Visit(*tree_, kLoaded, /*may_probe=*/true, /*inconclusive=*/std::nullopt);
}

void Probes::Visit(const SyntaxNode& node, std::size_t probe, bool may_probe,
                   std::optional<std::size_t> inconclusive) {
  if (node.type == "FuncDecl") inconclusive = probe;
  // Backquotes and heredocs have other quoting rules, so they get no probes. Neither does a
  // function named `command` or `exit`, because a probe calls both.
  const bool backquoted = node.type == "CmdSubst" && source_[node.begin] == '`';
  may_probe = may_probe && node.field != "Hdoc" && !backquoted;
  std::string name;
  std::size_t previous = probe;
  std::string_view list;
  for (const SyntaxNode& child : node.children) {
    if (node.type == "FuncDecl" && child.field == "Name") name = child.value;
    if (!operators::IsStatement({source_, &child})) {
      Visit(child, probe, may_probe, inconclusive);
      continue;
    }
    if (std::exchange(list, child.field) != child.field) previous = probe;
    if (const std::optional<Site> site = may_probe ? SiteFor(node, child) : std::nullopt) {
      previous = sites_.size();
      sites_.push_back(*site);
    }
    by_statement_.emplace(child.begin, previous);
    const std::string_view type = CommandType(child);
    const bool guessed =
        IsInStatementList(child) && ReadsVolatileState(source_, state_readers_, child);
    const std::optional<std::size_t> weak = guessed ? previous : inconclusive;
    if (may_probe && previous != weak && !IsOneOf(type, {"FuncDecl", "Block", "Subshell"})) {
      commands_.emplace(child.begin, previous);
    }
    const std::size_t next = sites_.size();
    Visit(child, previous, may_probe && name != "command" && name != "exit", weak);
    if (!name.empty() && sites_.size() > next)
      functions_.push_back({name, node.begin, next, sites_.size()});
  }
}

std::optional<Probes::Site> Probes::SiteFor(const SyntaxNode& parent,
                                            const SyntaxNode& statement) const {
  if (ReadsVolatileState(source_, state_readers_, statement)) return std::nullopt;
  if (IsInStatementList(statement)) {
    // $(<file) and $(jobs -p) have their special meaning only if they contain nothing else.
    const bool opens_substitution =
        parent.type.ends_with("Subst") && &statement == &parent.children.front();
    return opens_substitution ? std::nullopt : std::optional(Site{statement.begin});
  }
  if (statement.field != "Y" || !operators::IsAndOr({source_, &parent})) return std::nullopt;
  return Site{statement.begin, source_.substr(parent.operator_begin, 2)};
}

std::size_t Probes::For(std::size_t offset) const {
  const auto found = by_statement_.find(offset);
  return found == by_statement_.end() ? kLoaded : found->second;
}

std::optional<std::size_t> Probes::Before(std::size_t offset) const {
  const std::size_t probe = For(offset);
  if (probe <= kStarted || sites_[probe].offset != offset) return std::nullopt;
  return probe;
}

std::string Probes::Render(const std::set<std::size_t>& wanted,
                           const std::filesystem::path& directory, std::size_t first,
                           const std::map<ProbeWatch, std::size_t>& watches) const {
  if (sites_[kLoaded].offset == std::string::npos) return source_;
  const auto append_to = [&](const std::string& name) {
    return fmt::format("command echo '' 2>/dev/null >>{}; ",
                       ShellQuote((directory / name).native()));
  };
  const auto mark = [&](std::size_t probe) {
    std::string code = append_to(std::to_string(first + probe));
    for (auto at = watches.lower_bound({probe}); at != watches.end() && at->first.probe == probe;
         ++at) {
      const ShellCheck& check = at->first.check;
      code += check.open + append_to(kWatchPrefix + std::to_string(at->second)) + check.close;
    }
    return code;
  };
  Insertions insertions{
      {sites_[kLoaded].offset,
       KeepingStatus(fmt::format("{}case /$0 in (*/{}) {};; esac; ", mark(kLoaded),
                                 ShellQuote(name_), mark(kStarted))) +
           " && :; "}};
  for (auto probe = wanted.upper_bound(kStarted); probe != wanted.end(); ++probe) {
    const Site& site = sites_.at(*probe);
    insertions.emplace(site.offset,
                       KeepingStatus(mark(*probe)) +
                           (site.connector.empty() ? " && :; " : ' ' + site.connector + ' '));
  }
  return WithInsertions(source_, insertions);
}

}  // namespace whelk
