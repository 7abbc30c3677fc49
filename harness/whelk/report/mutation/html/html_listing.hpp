// Formats the part of the HTML mutation report that shows each source with its mutants.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/report/mutation/html/html_filters.hpp>

namespace whelk {

// Returns the CSS class of a verdict.
std::string VerdictClass(Verdict verdict);

// The listings of one page. Findings are numbered from #finding-1, and each links to the next.
class HtmlListings {
 public:
  HtmlListings(const MutationRun& run, const HtmlFilters& filters);

  // Whether the run is so large that the page describes only its findings, and counts the rest.
  bool findings_only() const;

  std::size_t findings() const { return findings_; }

  // Formats the source of `results`, which must all belong to one file.
  std::string Listing(std::span<const MutantResult* const> results);

  // The long lists of tests to which the listings so far refer. Many mutants share each list.
  const std::string& test_lists() const { return test_lists_; }

 private:
  std::string Line(std::string_view code, std::span<const MutantResult* const> results);
  std::string ClassesOf(std::span<const MutantResult* const> results) const;
  bool IsShownOpen(const MutantResult& result) const;
  std::string Card(const MutantResult& result);
  std::string Tests(std::string_view label, const std::vector<std::string>& ids);

  const MutationRun& run_;
  const HtmlFilters& filters_;
  std::size_t findings_ = 0;
  std::size_t findings_shown_ = 0;
  std::map<std::vector<std::string>, std::size_t> list_numbers_;
  std::string test_lists_;
};

}  // namespace whelk
