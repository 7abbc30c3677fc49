#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/kubectl/sort_by.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/kubernetes/api_values.hpp>

namespace whelk::mocks::internal {
namespace {

std::size_t LeadingDigits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

// Whether kubectl also puts `low` first. It compares quantities, and numbers in text, by value.
bool KubectlAgrees(const nlohmann::json& low, const nlohmann::json& high) {
  if (low.is_number_integer() && high.is_number_integer()) return true;
  if (!low.is_string() || !high.is_string()) return false;
  const std::string_view left = low.get_ref<const std::string&>();
  const std::string_view right = high.get_ref<const std::string&>();
  if (left == right) return true;
  if (ParseQuantity(left) && ParseQuantity(right))
    return ParseQuantity(left) < ParseQuantity(right);
  const auto [in_left, in_right] = std::ranges::mismatch(left, right);
  return in_left == left.end() ||
         LeadingDigits({in_left, left.end()}) == LeadingDigits({in_right, right.end()});
}

}  // namespace

void SortBy(std::vector<Document>& objects, const std::string& path, bool table, bool exact) {
  if (objects.size() < 2) return;
  using Entry = std::pair<std::vector<Document>, Document>;
  std::vector<Entry> entries;
  entries.reserve(objects.size());
  for (const Document& object : objects) entries.emplace_back(object.Find(path), object);
  if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.first.empty(); })) {
    if (table) return objects.clear();
    throw Error(fmt::format("couldn't find any field with path \"{}\" in the list of objects",
                            jsonpath::Braced(path)));
  }
  const auto less = [](const Entry& left, const Entry& right) { return left.first < right.first; };
  // Go's sort keeps equal keys in order only in a short list, or in one that is already sorted.
  const bool stable = entries.size() <= 12 || std::ranges::is_sorted(entries, less);
  std::ranges::stable_sort(entries, less);
  for (std::size_t at = 1; exact && at < entries.size(); ++at) {
    const std::vector<Document>& low = entries[at - 1].first;
    const std::vector<Document>& high = entries[at].first;
    if (low.size() != 1 || high.size() != 1 || !KubectlAgrees(low[0].value(), high[0].value()) ||
        (!stable && !(low[0] < high[0]))) {
      throw NotModelled("the order of these values of " + path);
    }
  }
  std::ranges::transform(entries, objects.begin(), &Entry::second);
}

}  // namespace whelk::mocks::internal
