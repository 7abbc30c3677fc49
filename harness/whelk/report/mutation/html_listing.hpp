// The part of the HTML report that shows each source with its mutants in place.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// The class by which the style sheet knows a verdict.
std::string VerdictClass(Verdict verdict);

// One page's listings. Their findings are numbered, #finding-1 and on, and each links to the next.
class HtmlListings {
 public:
  // `results` are all those of the page.
  explicit HtmlListings(std::span<const MutantResult> results);

  std::size_t findings() const { return findings_; }

  // The source of `results`, which are all of one file.
  std::string Listing(std::span<const MutantResult* const> results);

  // The long lists of tests that the listings so far refer to. Many mutants share each.
  const std::string& test_lists() const { return test_lists_; }

 private:
  std::string Line(std::string_view code, std::span<const MutantResult* const> results);
  std::string Card(const MutantResult& result);
  std::string Tests(std::string_view label, const std::vector<std::string>& ids);

  std::size_t findings_ = 0;
  std::size_t findings_shown_ = 0;
  std::map<std::vector<std::string>, std::size_t> list_numbers_;
  std::string test_lists_;
};

}  // namespace whelk
