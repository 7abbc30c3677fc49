// GoogleMock matchers for the rates and diagnoses that are computed from a run's captures.
//
//   const Rates rates = RatesOf(box.Call("cozy_report_node_join_failure", "demo"));
//   EXPECT_THAT(rates, HasRate("container.cpu.usage", {.container = "compute"}, DoubleEq(0.5)));
//
// A subject selects by its non-empty fields. Unlike Not(HasRate(...)), none of these matchers
// passes merely because there is no data.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/testing/run_matchers.hpp>

namespace whelk::rates {

using RatesMatcher = testing::Matcher<const Rates&>;

// Computes the rates of the files that the run left in its working directory, as `whelk rates`
// does.
Rates RatesOf(const RunResult& run, const Options& options = {});

// Matches if at least one such rate exists, and the value of every such rate matches.
RatesMatcher HasRate(const std::string& metric, const Subject& subject,
                     const testing::Matcher<double>& value);

// Like HasRate, but checks the seconds between the rate's readings.
RatesMatcher HasInterval(const std::string& metric, const Subject& subject,
                         const testing::Matcher<double>& seconds);

// Matches if no such rate exists, and a matching reason is given for the subject, its pod or its
// node.
RatesMatcher LacksRate(const std::string& metric, const Subject& subject,
                       const TextMatcher& reason);

// Matches if at least one such worker exists, and every such worker has exactly these findings.
RatesMatcher HasDiagnosis(const Subject& worker, const std::vector<Finding>& findings);

// Prints the rates as a table when a test fails.
void PrintTo(const Rates& rates, std::ostream* out);

}  // namespace whelk::rates
