// Arranges rates in rows and columns, for both the text output and the HTML page.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

struct RateRow {
  Subject subject{};
  // "at least" or "at most" if this row gives a bound of the row above, and otherwise empty.
  std::string bound{};
  // One cell for each heading.
  std::vector<std::string> cells{};
};

// The figures of one kind from one report, with a row for each subject and reading.
struct RateTable {
  std::string title{};
  std::vector<std::string> headings{};
  std::vector<RateRow> rows{};
};

std::vector<RateTable> TablesOf(const Rates& rates);

// All the figures that are unavailable for one reason.
struct Gap {
  std::string reason{};
  // Text such as "tenant/a/compute on srv1: container.cpu.usage". Each is one line, as is `reason`.
  std::vector<std::string> subjects{};
};

std::vector<Gap> GapsOf(const Rates& rates);

}  // namespace whelk::rates
