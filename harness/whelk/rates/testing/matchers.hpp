// Matchers of what the calculator makes of a run.
//
//   const Rates rates = RatesOf(box.Call("cozy_report_node_join_failure", "demo"));
//   EXPECT_THAT(rates, HasRate("container.cpu.usage", {.container = "compute"}, DoubleEq(0.5)));
//
// A subject selects by the keys that it gives. None of these passes for want of anything to look
// at, as Not(HasRate(...)) would.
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

// What `whelk rates` makes of the files that the run left in its working directory.
Rates RatesOf(const RunResult& run, const Options& options = {});

// There is such a rate, and the value of every one matches.
RatesMatcher HasRate(const std::string& metric, const Subject& subject,
                     const testing::Matcher<double>& value);

// The same for the seconds between its readings.
RatesMatcher HasInterval(const std::string& metric, const Subject& subject,
                         const testing::Matcher<double>& seconds);

// There is no such rate, and a reason that matches is given for the subject or for what holds it.
RatesMatcher LacksRate(const std::string& metric, const Subject& subject,
                       const TextMatcher& reason);

// There is such a worker, and every one has exactly these findings.
RatesMatcher HasDiagnosis(const Subject& worker, const std::vector<Finding>& findings);

// A failing test shows the table.
void PrintTo(const Rates& rates, std::ostream* out);

}  // namespace whelk::rates
