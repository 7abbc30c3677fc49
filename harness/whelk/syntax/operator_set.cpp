#include <algorithm>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/operator_set.hpp>

namespace whelk {
namespace {

bool IsOptInOperator(std::string_view name) { return name == "drop-flag"; }

bool TermCovers(std::string_view term, const Change& change) {
  if (term == "default") return !IsOptInOperator(change.operator_name);
  if (term == "guards") return change.guard;
  return term == "all" || term == change.operator_name;
}

}  // namespace

const std::vector<std::string>& OperatorNames() {
  static const std::vector<std::string> kNames = Split(
      "negate-condition force-condition drop-guard swap-and-or shift-boundary swap-empty-test "
      "swap-file-test change-status delete-command drop-redirection change-redirection "
      "unwrap-timeout unquote change-expansion swap-break-continue empty-case-arm move-number "
      "drop-flag",
      ' ');
  return kNames;
}

bool IsGuardOperator(std::string_view name) {
  return IsOneOf(name,
                 "negate-condition force-condition drop-guard swap-and-or shift-boundary "
                 "swap-empty-test swap-file-test change-status unwrap-timeout");
}

std::string DescribeUnknownOperator(std::string_view name, const std::vector<std::string>& known) {
  const auto nearest = Nearest(name, known);
  return fmt::format(
      "no operator is called `{}`; {}", Printable(name),
      nearest ? fmt::format("did you mean `{}`?", *nearest) : "choose from " + Join(known, ", "));
}

OperatorSet::OperatorSet(const std::vector<std::string>& lists, std::string_view origin) {
  std::vector<std::string> known{"default", "guards", "all"};
  known.insert(known.end(), OperatorNames().begin(), OperatorNames().end());
  std::vector<std::string> included;
  for (const std::string& list : lists) {
    for (const std::string& word : Split(list, ',')) {
      std::string_view term = Trim(word);
      const bool excludes = term.starts_with('-');
      if (excludes) term.remove_prefix(1);
      if (std::ranges::count(known, term) == 0) {
        throw Error(fmt::format("{}: {}", origin, DescribeUnknownOperator(term, known)));
      }
      (excludes ? excluded_ : included).emplace_back(term);
    }
  }
  if (!included.empty()) included_ = std::move(included);
}

bool OperatorSet::Contains(const Change& change) const {
  const auto covers = [&](const std::string& term) { return TermCovers(term, change); };
  return std::ranges::any_of(included_, covers) && std::ranges::none_of(excluded_, covers);
}

bool OperatorSet::NeedsOptIn() const {
  return std::ranges::any_of(
      included_, [](const std::string& term) { return term == "all" || IsOptInOperator(term); });
}

}  // namespace whelk
