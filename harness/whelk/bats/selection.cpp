#include <algorithm>

#include <whelk/bats/selection.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

bool HasTag(const Test& test, std::string_view tag) {
  return std::ranges::count(test.tags, tag) > 0;
}

bool HasFocus(const Test& test) { return HasTag(test, "bats:focus"); }

// An empty list matches only a test with no tags.
bool MeetsTags(const Test& test, std::string_view list) {
  if (Trim(list).empty()) return test.tags.empty();
  return std::ranges::all_of(Split(list, ','), [&](const std::string& piece) {
    const std::string_view term = Trim(piece);
    return term.starts_with('!') ? !HasTag(test, Trim(term.substr(1))) : HasTag(test, term);
  });
}

}  // namespace

bool Select(std::vector<SelectedFile>& files, const Filters& filters) {
  const bool focus = std::ranges::any_of(files, [](const SelectedFile& selected) {
    return std::ranges::any_of(selected.tests, HasFocus);
  });
  const Regex matching(filters.matching);
  const Regex not_matching(filters.not_matching);
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests, [&](const Test& test) {
      const auto met = [&](const std::string& list) { return MeetsTags(test, list); };
      return (focus && !HasFocus(test)) || !matching.Finds(test.title) ||
             (!filters.not_matching.empty() && not_matching.Finds(test.title)) ||
             (!filters.tags.empty() && std::ranges::none_of(filters.tags, met));
    });
  }
  return focus;
}

}  // namespace whelk::bats
