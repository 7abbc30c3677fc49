#include <ranges>

#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

std::size_t Site::End() const {
  if (In("Redirs")) return Child("Word")->End();
  const bool ends_with_child =
      IsStatement(*this) ||
      IsOneOf(node->type, {"BinaryCmd", "FuncDecl", "TimeClause", "CoprocClause"});
  if (ends_with_child) {
    std::size_t end = 0;
    for (const SyntaxNode& child : node->children) {
      const Site site{source, &child, this};
      if (!IsComment(site) && !site.In("X")) end = std::max(end, site.End());
    }
    if (end != 0) return end;
  }
  return std::clamp(node->end, node->begin, source.size());
}

std::optional<Site> Site::Child(std::string_view field) const {
  const auto child = std::ranges::find(node->children, field, &SyntaxNode::field);
  if (child == node->children.end()) return std::nullopt;
  return Site{source, &*child, this};
}

std::vector<Site> Site::Children(std::string_view field) const {
  std::vector<Site> sites;
  for (const SyntaxNode& child : node->children) {
    if (child.field == field) sites.push_back({source, &child, this});
  }
  return sites;
}

std::string_view Site::Operator() const {
  const bool is_test = Is("BinaryTest") || Is("UnaryTest");
  const bool is_arithmetic = Is("BinaryArithm") || Is("UnaryArithm");
  if (!is_test && !is_arithmetic && !Is("BinaryCmd") && !In("Redirs")) return {};
  const std::string_view rest = source.substr(node->operator_begin);
  if (is_test && rest.starts_with('-')) return rest.substr(0, rest.find_first_of(" \t\\"));
  std::size_t size = rest.find_first_not_of(is_arithmetic ? "<>=!&|+-*/%^" : "<>=!&|~");
  // In `a<-1` and `a&&!b`, the operand's first character looks like a part of the operator.
  for (const SyntaxNode& child : node->children) {
    if (child.begin > node->operator_begin) {
      size = std::min(size, child.begin - node->operator_begin);
    }
  }
  if (Is("UnaryArithm")) size = std::min(size, node->end - node->operator_begin);
  return rest.substr(0, size);
}

std::string_view Site::Modifier() const {
  const auto name = Child("Param");
  if (!name || !Text().starts_with("${")) return {};
  const auto index = Child("Index");
  const std::size_t begin = index ? source.find(']', index->End()) + 1 : name->End();
  return begin < End() ? source.substr(begin, End() - 1 - begin) : std::string_view{};
}

std::string_view Site::Literal() const {
  if (node->children.size() != 1) return {};
  const Site part{source, &node->children.front(), this};
  if (part.Is("Lit")) return part.Text();
  if (part.Is("DblQuoted")) return part.Literal();
  if (!part.Is("SglQuoted") || !part.Text().starts_with('\'')) return {};
  return part.Text().substr(1, part.Text().size() - 2);
}

void Walk(const Site& site, const std::function<bool(const Site&)>& visit) {
  if (!visit(site)) return;
  for (const SyntaxNode& child : site.node->children) Walk({site.source, &child, &site}, visit);
}

bool AnyWithin(const Site& site, const std::function<bool(const Site&)>& test) {
  bool found = false;
  Walk(site, [&](const Site& each) {
    found = found || test(each);
    return !found;
  });
  return found;
}

bool IsStatement(const Site& site) {
  return site.node->type.empty() &&
         IsOneOf(site.node->field, {"Stmts", "Stmt", "Cond", "Then", "Do", "Body", "X", "Y"});
}

const Site& StatementAround(const Site& site) {
  return IsStatement(site) ? site : StatementAround(*site.parent);
}

bool IsComment(const Site& site) {
  return site.In("Comments") || site.node->field.ends_with("Last");
}

bool IsCaseArm(const Site& site) { return site.In("Items") && site.parent->Is("CaseClause"); }

bool IsHeredoc(const Site& site) { return site.In("Redirs") && site.Operator() == "<<"; }

bool IsAndOr(const Site& site) {
  return site.Is("BinaryCmd") && IsOneOf(site.Operator(), {"&&", "||"});
}

bool IsArithmeticAssignment(const Site& site) {
  if (!site.Is("BinaryArithm") && !site.Is("UnaryArithm")) return false;
  const std::string_view sign = site.Operator();
  return IsOneOf(sign, {"++", "--"}) ||
         (sign.ends_with('=') && !IsOneOf(sign, {"==", "!=", "<=", ">="}));
}

bool IsInBody(const Site& site) {
  if (site.In("Then") || site.In("Do")) return true;
  return site.In("Stmts") && !site.parent->Is("CmdSubst") && !site.parent->Is("ProcSubst");
}

bool IsLast(const Site& site) {
  const auto siblings = std::views::reverse(site.parent->node->children);
  return &*std::ranges::find(siblings, site.node->field, &SyntaxNode::field) == site.node;
}

std::string_view CommandName(const Site& site) {
  const auto command = IsStatement(site) ? site.Child("Cmd") : site;
  if (!command || !command->Is("CallExpr")) return {};
  const auto name = command->Child("Args");
  return name ? name->Literal() : std::string_view{};
}

bool IsProgramSearch(const Site& statement) {
  const std::string_view name = CommandName(statement);
  if (!IsOneOf(name, {"command", "type", "hash", "which"})) return false;
  const Site command = *statement.Child("Cmd");
  const std::vector<Site> words = command.Children("Args");
  if (words.size() < 2 || words.back().Literal().starts_with('-')) return false;
  return name != "command" || IsOneOf(words[1].Literal(), {"-v", "-V", "-pv"});
}

bool IsPureTest(const Site& statement) {
  const auto command = statement.Child("Cmd");
  if (!command) return false;
  if (IsAndOr(*command)) {
    return IsPureTest(*command->Child("Y")) && IsPureTest(*command->Child("X"));
  }
  if (command->Is("ArithmCmd")) return !AnyWithin(*command, IsArithmeticAssignment);
  if (command->Is("TestClause") || IsOneOf(CommandName(*command), {"[", "test"})) return true;
  // A search that is neither redirected nor a condition is run for its output.
  return IsProgramSearch(statement) && (statement.Child("Redirs") || IsCondition(statement));
}

bool IsConstant(const Site& statement) {
  return IsOneOf(CommandName(statement), {":", "true", "false"});
}

bool DoesNothing(const Site& statement) {
  if (!IsOneOf(CommandName(statement), {":", "true"}) || statement.node->negated) return false;
  return !AnyWithin(statement, [](const Site& each) {
    const std::string_view modifier = each.Modifier();
    return (each.In("Redirs") && !IsHeredoc(each)) || each.Is("CmdSubst") ||
           IsArithmeticAssignment(each) || modifier.substr(0, 2).find_first_of("=?") < 2;
  });
}

bool IsCondition(const Site& statement) {
  if (statement.In("Cond")) return IsLast(statement);
  return IsAndOr(*statement.parent) && IsCondition(*statement.parent->parent);
}

}  // namespace whelk::operators
