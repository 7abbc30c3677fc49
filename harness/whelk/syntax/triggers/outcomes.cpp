#include <whelk/syntax/triggers/outcomes.hpp>

namespace whelk {
namespace {

using operators::Site;

bool IsLeftOfAndOr(const Site& statement) {
  return statement.In("X") && IsAndOr(*statement.parent);
}

bool IsWholeCondition(const Site& site) {
  return site.In("Cond") && IsStatement(site) && IsLast(site);
}

// Whether the site may run repeatedly, or after other statements, within the statement around it.
bool IsDetached(const Site& site) {
  if (IsCaseArm(site) || IsOneOf(site.node->type, {"FuncDecl", "CStyleLoop", "CoprocClause"})) {
    return true;
  }
  if (!IsStatement(site)) return false;
  if (site.parent->Is("BinaryCmd")) return site.In("Y") && IsAndOr(*site.parent);
  return !site.parent->node->type.ends_with("Subst") ||
         site.parent->Child("Stmts")->node != site.node;
}

// `next` is the statement that runs after one of the two outcomes.
OutcomeCounts FromNext(const Site& statement, const std::optional<Site>& next, bool follows_success,
                       const Probes& probes) {
  const std::optional<std::size_t> taken = next ? probes.Before(next->Begin()) : std::nullopt;
  if (!taken) return {};
  std::optional<ProbeCount> other;
  if (const Site* probed = ProbedStatementOf(statement, probes)) {
    other = ProbeCount{probes.For(probed->Begin()), taken};
  }
  return follows_success ? OutcomeCounts{ProbeCount{*taken}, other}
                         : OutcomeCounts{other, ProbeCount{*taken}};
}

// `a && b` succeeds exactly when `b` does, and `a || b` fails exactly when `b` does.
OutcomeCounts FromList(const Site& right, const Probes& probes) {
  const bool is_and = right.parent->Operator() == "&&";
  const OutcomeCounts list = OutcomesOf(*right.parent->parent, probes);
  const std::optional<ProbeCount> same = is_and ? list.successes : list.failures;
  const std::optional<std::size_t> started = probes.Before(right.Begin());
  std::optional<ProbeCount> other;
  if (started && same && !same->less) other = ProbeCount{*started, same->probe};
  return is_and ? OutcomeCounts{same, other} : OutcomeCounts{other, same};
}

}  // namespace

const Site* ProbedStatementOf(const Site& site, const Probes& probes) {
  for (const Site* at = &site; at->parent != nullptr; at = at->parent) {
    if (IsStatement(*at) && probes.Before(at->Begin())) return at;
    if (IsDetached(*at)) break;
  }
  return nullptr;
}

OutcomeCounts OutcomesOf(const Site& statement, const Probes& probes) {
  const Site& outer = *statement.parent;
  if (IsWholeCondition(statement)) {
    const bool is_loop = outer.Is("WhileClause");
    return FromNext(statement, outer.Child(is_loop ? "Do" : "Then"),
                    !is_loop || !outer.Text().starts_with("until"), probes);
  }
  if (IsLeftOfAndOr(statement)) {
    return FromNext(statement, outer.Child("Y"), outer.Operator() == "&&", probes);
  }
  return IsAndOr(outer) ? FromList(statement, probes) : OutcomeCounts{};
}

std::vector<Branch> BranchesOf(const Probes& probes) {
  std::vector<Branch> branches;
  operators::Walk({probes.source(), &probes.tree()}, [&](const Site& site) {
    if (!IsStatement(site) || !(IsWholeCondition(site) || IsLeftOfAndOr(site))) return true;
    // No test could give `while true` its other outcome.
    if (IsConstant(site) || !probes.Before(site.Begin())) return true;
    const auto [successes, failures] = OutcomesOf(site, probes);
    if (successes && failures) branches.push_back({site.Begin(), *successes, *failures});
    return true;
  });
  return branches;
}

}  // namespace whelk
