// The forms in which rates are written. Each is whole and valid even if there is no rate.
#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// For a terminal of 100 columns. The diagnoses come last, where they stay on the screen.
void WriteTable(const Rates& rates, std::ostream& out);

void WriteJson(const Rates& rates, std::ostream& out);

// Prometheus's text format.
void WritePrometheus(const Rates& rates, std::ostream& out);

// One page that needs nothing else. `inputs` name what was read.
std::string HtmlOf(const Rates& rates, std::span<const std::string> inputs);

}  // namespace whelk::rates
