// Bar charts in SVG, for the web page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whelk/rates/output/formatting.hpp>

namespace whelk::rates {

struct Bar {
  const Rate* rate = nullptr;
  std::optional<double> limit{};
  // Drawn as a warning.
  bool alarming = false;
};

struct Chart {
  std::string title{};
  std::string legend{};
  Unit unit = Unit::kRatio;
  std::optional<double> threshold{};
  std::vector<Bar> bars{};
};

// A <figure>, with the alarming bars first and then the longest. Of many it shows only the first.
std::string ChartHtml(Chart chart);

}  // namespace whelk::rates
