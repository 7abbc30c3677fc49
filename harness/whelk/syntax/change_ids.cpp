#include <fmt/format.h>

#include <whelk/support/digest.hpp>
#include <whelk/syntax/change_ids.hpp>

namespace whelk::operators {
namespace {

// Returns the words and operators of a site, without layout, comments,
// heredoc text or nested statements.
std::string Signature(const Site& site) {
  std::string signature;
  Walk(site, [&](const Site& each) {
    const bool is_nested = IsInBody(each) || IsCaseArm(each) || each.In("Else") || each.In("Hdoc");
    if (IsComment(each) || (is_nested && each.node != site.node)) return false;
    signature += fmt::format("{} {}{}{}\n", each.node->type, each.node->negated ? "!" : "",
                             each.Operator(), each.node->value);
    return !each.Is("CmdSubst") || each.Children("Stmts").size() == 1;
  });
  return signature;
}

}  // namespace

const std::string& ChangeIds::ContextHash(const Site& site) {
  std::string& context_hash = context_hashes_[site.node];
  if (!context_hash.empty() || site.parent == nullptr) return context_hash;
  // An `elif` or `else` is identified relative to the `if`, so adding an `elif` does not change it.
  const Site* outer = site.parent;
  while (site.In("Else") && outer->In("Else")) outer = outer->parent;
  // Likewise, a command in a list or pipeline does not depend on the other commands there.
  const auto command = site.Child("Cmd");
  if (site.Is("BinaryCmd") || (command && command->Is("BinaryCmd"))) {
    return context_hash = ContextHash(*outer);
  }
  const bool is_link = outer->Is("BinaryCmd");
  std::string context = ContextHash(*outer) + (is_link ? "" : site.node->field);
  // The exception is the action of a guard, such as a `return`, which depends on its condition.
  if (site.In("Y") && IsAndOr(*outer)) {
    const Site left = *outer->Child("X");
    if (outer->Operator() == "||" || IsPureTest(left)) context += Signature(left);
  }
  return context_hash = Digest(context + Signature(site));
}

std::string ChangeIds::Next(const Site& site, std::string_view operator_name) {
  const std::string key =
      fmt::format("{} {} {}", ContextHash(site), Signature(site), operator_name);
  std::string id;
  do {
    const std::string hash = Digest(fmt::format("{} {}", key, repeats_[key]++));
    id = fmt::format("{}:{}:{}", file_, operator_name, hash.substr(0, kHashSize));
  } while (!given_.insert(id).second);
  return id;
}

}  // namespace whelk::operators
