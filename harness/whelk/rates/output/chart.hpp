// Draws the SVG bar charts of the HTML page that `whelk rates --html` writes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whelk/rates/output/formatting.hpp>

namespace whelk::rates {

struct Bar {
  const Rate* rate = nullptr;
  std::optional<double> limit{};
  // Whether the bar is drawn in the warning colour.
  bool alarming = false;
};

struct Chart {
  std::string title{};
  std::string legend{};
  Unit unit = Unit::kRatio;
  std::optional<double> threshold{};
  std::vector<Bar> bars{};
};

// Returns a <figure> with the alarming bars first, then the longest. Only the first 12 are shown.
std::string ChartHtml(Chart chart);

}  // namespace whelk::rates
