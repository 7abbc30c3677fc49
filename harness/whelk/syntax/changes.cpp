#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/operators/operators.hpp>

namespace whelk {
namespace {

// Backquotes remove one level of backslashes, which makes shfmt's offsets inside them inexact.
bool HasEscapesInBackquotes(const operators::Site& site) {
  if (!site.Is("CmdSubst") || !site.Text().starts_with('`')) return false;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"\\`", "\\$", "\\\\", "\\\""},
      [&](std::string_view escape) { return Contains(site.Text(), escape); });
}

}  // namespace

std::vector<Change> ListChanges(std::string_view source, const std::filesystem::path& file,
                                bool with_opt_in) {
  const auto tree = ParseShell(source, file);
  const operators::Site script{source, tree.get()};
  const operators::ScriptTraits traits(script);
  operators::ChangeList list(script, file);
  Walk(script, [&](const operators::Site& site) {
    if (HasEscapesInBackquotes(site)) return false;
    ChangeConditions(site, list);
    ChangeComparisons(site, list);
    ChangeCommands(site, list);
    ChangeExpansion(site, traits, list);
    MoveNumber(site, list);
    Unquote(site, traits, list);
    return true;
  });
  // These come last, because the first of two changes with the same result is the one that is kept.
  Walk(script, [&](const operators::Site& site) {
    if (!with_opt_in || HasEscapesInBackquotes(site)) return false;
    DropFlag(site, list);
    return true;
  });
  std::vector<Change> changes = std::move(list).Finish();
  for (const RefusedStatement& refused : RefusedStatements(source, file)) {
    // Only a change to a larger piece of code is safe without knowing the statement's syntax.
    std::erase_if(changes, [&](const Change& change) {
      const bool overlaps = change.begin < refused.end && refused.begin < change.end;
      const bool encloses = change.begin <= refused.begin && refused.end <= change.end &&
                            change.end - change.begin > refused.end - refused.begin;
      return overlaps && !encloses;
    });
  }
  return changes;
}

std::optional<std::filesystem::path> FileOfChange(std::string_view id) {
  // Removes and returns the last field of `id`, if the field consists of these characters.
  const auto take = [&](std::string_view characters) {
    const std::size_t colon = id.find_last_not_of(characters);
    if (colon == std::string_view::npos || id[colon] != ':') return std::string_view{};
    const std::string_view field = id.substr(colon + 1);
    id = id.substr(0, colon);
    return field;
  };
  if (take("0123456789abcdef").size() != operators::ChangeIds::kHashSize) return std::nullopt;
  if (take("abcdefghijklmnopqrstuvwxyz-").empty() || id.empty()) return std::nullopt;
  return id;
}

}  // namespace whelk
