#include <vector>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/ignores.hpp>
#include <whelk/syntax/operator_set.hpp>

namespace whelk::operators {
namespace {

bool IsGroup(const Site& site) { return site.Is("Block") || site.Is("Subshell"); }

// A directive can apply to an `elif`, a case arm, or any statement except a function definition.
bool TakesDirective(const Site& site) {
  if (IsCaseArm(site) || (site.In("Else") && site.Child("Cond"))) return true;
  if (!IsStatement(site)) return false;
  const auto command = site.Child("Cmd");
  if (site.In("Body")) return site.Child("Redirs") || !(command && IsGroup(*command));
  return !command || !command->Is("FuncDecl");
}

// Indexes a script's comments and statements by line. A line is identified by its start offset.
struct LineIndex {
  explicit LineIndex(const Site& script) : source(script.source) {
    Walk(script, [&](const Site& site) {
      if (IsComment(site)) comments[site.Begin()] = source.substr(site.Begin(), Rest(site.Begin()));
      if (TakesDirective(site)) beginning[LineOf(site.Begin())].push_back(site.node);
      const auto command = site.Child("Cmd");
      const bool is_simple = command && (command->Is("CallExpr") || command->Is("DeclClause"));
      if (is_simple || site.Child("Redirs")) ending.try_emplace(LineOf(site.End()), site.node);
      return true;
    });
  }

  std::size_t LineOf(std::size_t offset) const {
    return offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
  }

  // Returns the number of bytes from `offset` to the end of its line.
  std::size_t Rest(std::size_t offset) const {
    return std::min(source.find('\n', offset), source.size()) - offset;
  }

  bool IsAlone(std::size_t comment) const {
    return Trim(WithoutBom(source.substr(LineOf(comment), comment - LineOf(comment)))).empty();
  }

  // Returns the statements to which the comment at this offset applies.
  std::vector<const SyntaxNode*> Targets(std::size_t comment) const {
    std::size_t line = LineOf(comment);
    for (auto next = comments.find(comment);
         next != comments.end() && LineOf(next->first) == line && IsAlone(next->first); ++next) {
      line = next->first + next->second.size() + 1;
    }
    if (beginning.contains(line)) return beginning.at(line);
    // A line that ends in a backslash cannot have a comment,
    // so the statement's last line counts too.
    if (!IsAlone(comment) && ending.contains(line)) return {ending.at(line)};
    return {};
  }

  std::string_view source;
  std::map<std::size_t, std::string_view> comments;
  std::map<std::size_t, std::vector<const SyntaxNode*>> beginning;
  std::map<std::size_t, const SyntaxNode*> ending;
};

// Whether a directive on an enclosing statement does not extend to `site`.
bool EndsDirectiveScope(const Site& site) {
  if (site.In("Body") || site.In("Else") || IsCaseArm(site)) return true;
  if (!IsInBody(site)) return false;
  // The braces of `a || { b; c; }` belong to the list.
  if (!IsGroup(*site.parent)) return true;
  const Site& group = *site.parent->parent;
  return IsInBody(group) || group.In("Body");
}

// Removes a leading `[NAME,...]` from `text`, and returns the names. Without it, returns one empty
// name.
std::vector<std::string> TakeOperatorNames(std::string_view& text, const auto& error) {
  if (!text.starts_with('[')) return {""};
  const std::size_t end = text.find(']');
  if (end == std::string_view::npos) {
    throw error("`# whelk: ignore[` has no `]`: write `# whelk: ignore[OPERATOR] REASON`");
  }
  std::vector<std::string> names;
  for (const std::string& word : Split(text.substr(1, end - 1), ',')) {
    const std::string& name = names.emplace_back(Trim(word));
    if (std::ranges::count(OperatorNames(), name) == 0) {
      throw error(DescribeUnknownOperator(name, OperatorNames()));
    }
  }
  text.remove_prefix(end + 1);
  return names;
}

}  // namespace

Ignores::Ignores(const Site& script, const std::filesystem::path& file) {
  constexpr std::string_view kPrefix = "whelk:";
  if (!Contains(script.source, kPrefix)) return;
  const LineIndex lines(script);
  for (const auto& comment : lines.comments) {
    const std::string_view text = Trim(comment.second.substr(1));
    if (!text.starts_with(kPrefix)) continue;
    const auto error = [&](std::string_view message) {
      return Error(
          fmt::format("{}:{}: {}", file.string(), LineAt(script.source, comment.first), message));
    };
    const std::string_view directive = Trim(text.substr(kPrefix.size()));
    const std::string_view verb = directive.substr(0, directive.find_first_of(" \t["));
    if (verb != "ignore") {
      throw error(
          fmt::format("unknown directive \"{}\": write `# whelk: ignore REASON`", Printable(verb)));
    }
    std::string_view reason = directive.substr(verb.size());
    const std::vector<std::string> names = TakeOperatorNames(reason, error);
    reason = Trim(reason);
    if (reason.empty()) {
      throw error("`# whelk: ignore` needs a reason: add why no test can detect the change");
    }
    const std::vector<const SyntaxNode*> targets = lines.Targets(comment.first);
    if (targets.empty()) {
      throw error(
          "`# whelk: ignore` is attached to no statement: put it on the line before one, or at the "
          "end of its first line (a whole function cannot be ignored)");
    }
    for (const SyntaxNode* target : targets) {
      for (const std::string& name : names) reasons_[{target, name}] = reason;
    }
  }
}

std::optional<std::string> Ignores::ReasonOn(const SyntaxNode* node,
                                             std::string_view operator_name) const {
  auto found = reasons_.find({node, std::string(operator_name)});
  if (found == reasons_.end()) found = reasons_.find({node, ""});
  return found == reasons_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> Ignores::Reason(const Site& site, std::string_view operator_name) const {
  if (reasons_.empty()) return std::nullopt;
  // A directive on the line of `|| b` also applies to the operator.
  if (site.Is("BinaryCmd")) {
    if (auto reason = ReasonOn(site.Child("Y")->node, operator_name)) return reason;
  }
  for (const Site* at = &site; at != nullptr; at = at->parent) {
    if (auto reason = ReasonOn(at->node, operator_name)) return reason;
    if (EndsDirectiveScope(*at)) break;
  }
  return std::nullopt;
}

}  // namespace whelk::operators
