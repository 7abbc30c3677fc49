// The output formats of `whelk rates`. Each output is valid even if there are no rates.
#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// Writes for a terminal of 100 columns. The diagnoses come last, so that they stay on the screen.
void WriteTable(const Rates& rates, std::ostream& out);

void WriteJson(const Rates& rates, std::ostream& out);

// Writes Prometheus's text format.
void WritePrometheus(const Rates& rates, std::ostream& out);

// Returns a self-contained HTML page. `inputs` are the paths that were read.
std::string HtmlOf(const Rates& rates, std::span<const std::string> inputs);

}  // namespace whelk::rates
