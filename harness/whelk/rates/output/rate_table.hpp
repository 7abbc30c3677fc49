// Rates laid out in rows and columns, as the table and the web page show them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

struct RateRow {
  Subject subject{};
  // "at least" or "at most", for the bounds of the row above. Else empty.
  std::string bound{};
  // One for each heading.
  std::vector<std::string> cells{};
};

// The figures of one kind from one report: a row for each subject and reading.
struct RateTable {
  std::string title{};
  std::vector<std::string> headings{};
  std::vector<RateRow> rows{};
};

std::vector<RateTable> SheetsOf(const Rates& rates);

// All that is unavailable for one reason.
struct Gap {
  std::string reason{};
  // "tenant/a/compute on srv1: container.cpu.usage". Like the reason, one line each.
  std::vector<std::string> subjects{};
};

std::vector<Gap> GapsOf(const Rates& rates);

}  // namespace whelk::rates
